diorama: 1
name: Lantern
entities:
  - id: c3641c66-5619-41e0-8e03-b3d68a4db780
    name: Post
    components:
      model:
        asset: models/lantern.glb
      collider:
        size: [0.3, 2, 0.3]
        center: [0, 1, 0]
  - id: c5712cae-775b-462d-828d-00503ac1b744
    name: Flame
    parent: c3641c66-5619-41e0-8e03-b3d68a4db780
    components:
      transform:
        position: [0, 1.65, 0.6]
      light:
        color: "#ffb866"
        intensity: 0.7
        range: 5
        shadows: false
