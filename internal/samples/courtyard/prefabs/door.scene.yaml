diorama: 1
name: Door
entities:
  - id: df59aa0f-7362-4079-a183-8ae58081135f
    name: Hinge
    components:
      transform:
        position: [-0.6, 0, 0]
      timeline:
        autoplay: false
        tracks:
          - field: transform.rotation
            keys:
              - {time: 0, value: [0, 0, 0], ease: smooth}
              - {time: 0.6, value: [0, 100, 0]}
  - id: b0a557c2-77f3-4267-a6bf-366c288a0030
    name: Leaf
    parent: df59aa0f-7362-4079-a183-8ae58081135f
    components:
      transform:
        position: [0.6, 0, 0]
      material:
        color: "#7a4a28"
        roughness: 0.9
      block:
        size: [1.2, 2.2, 0.08]
  - id: 537a52fa-2788-4739-845a-2c23ee36ec3d
    name: Handle
    parent: b0a557c2-77f3-4267-a6bf-366c288a0030
    components:
      transform:
        position: [0.45, 1.05, 0]
        scale: [0.08, 0.08, 0.22]
      mesh:
        primitive: sphere
      material:
        asset: materials/gold.material.yaml
  - id: 6c38d11b-7272-418f-854f-5b9a76352059
    name: Threshold
    components:
      transform:
        position: [0, 1, 0]
      collider:
        size: [2, 2, 3.6]
        trigger: true
      trigger:
        action: play
        target: df59aa0f-7362-4079-a183-8ae58081135f
        exit_action: reverse
