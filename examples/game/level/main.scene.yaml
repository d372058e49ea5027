diorama: 1
name: Vault
entities:
  - id: 8d1e5a70-3c2b-4f96-a4e8-15b9c07d62e3
    name: Floor
    components:
      transform:
        position: [0, -0.5, 0]
        scale: [10, 1, 10]
      mesh:
        primitive: cube
      collider: {}
  - id: c47a92d1-6e08-4b53-b1f7-9a3e5d20c8b6
    name: Left
    components:
      transform:
        position: [-2, 3, 0]
      prefab:
        source: chest.scene.yaml
  - id: 51f0e8b3-d7a4-42c9-8e16-b2c6f49a073d
    name: Right
    components:
      transform:
        position: [2, 5, 0]
      prefab:
        source: chest.scene.yaml
        overrides:
          - entity: 2f6b0c54-9a1e-4d37-8c52-6e0d7b3a91f4
            field: name
            value: Royal Chest
          - entity: 2f6b0c54-9a1e-4d37-8c52-6e0d7b3a91f4
            field: treasure.gold
            value: 500
