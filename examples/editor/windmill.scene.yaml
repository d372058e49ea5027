diorama: 1
name: Windmill
entities:
  - id: 3b8e61d2-7f04-4a59-9c13-d5a2e7086f4b
    name: Tower
    components:
      transform:
        position: [0, 2, 0]
        scale: [2, 4, 2]
      mesh:
        primitive: cone
  - id: a95c30f7-12be-4d68-87a0-4e6f1b9d53c2
    name: Sails
    components:
      transform:
        position: [0, 3, 1]
      spin:
        axis: z
        speed: 45
  - id: 6d27f4a8-c093-41e5-b7d6-08e3a5c1f92b
    name: Upright
    parent: a95c30f7-12be-4d68-87a0-4e6f1b9d53c2
    components:
      transform:
        scale: [0.4, 4, 0.1]
      mesh:
        primitive: cube
  - id: e0418b6c-5d7a-4f32-a9e4-c7b25f803d16
    name: Across
    parent: a95c30f7-12be-4d68-87a0-4e6f1b9d53c2
    components:
      transform:
        scale: [4, 0.4, 0.1]
      mesh:
        primitive: cube
