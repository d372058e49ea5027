diorama: 1
name: Coin
entities:
  - id: 55bd3a3e-03b4-437d-9fb3-eaa5c5f07908
    name: Coin
    components:
      transform:
        position: [0, 0.55, 0]
        rotation: [90, 0, 0]
        scale: [0.42, 0.07, 0.42]
      mesh:
        primitive: cylinder
      material:
        asset: materials/gold.material.yaml
      dropped_item:
        item: coin
