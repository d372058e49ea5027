diorama: 1
name: Chest
entities:
  - id: 2f6b0c54-9a1e-4d37-8c52-6e0d7b3a91f4
    name: Chest
    components:
      mesh:
        primitive: cube
      material:
        color: "#b5802f"
      rigid_body: {}
      collider: {}
      treasure:
        gold: 10
