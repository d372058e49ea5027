diorama: 1
name: Lamp
entities:
  - id: a9136844-bcfb-4e6b-b61e-c63c2a1e3f6a
    name: Post
    components:
      mesh:
        primitive: cylinder
  - id: 1161e658-1681-48cd-a88f-c5bea31e6257
    name: Bulb
    components:
      light: {}
