diorama: 1
name: Main
settings:
  environment:
    bloom: 1
    occlusion: 1
entities:
  - id: e1d60eda-6202-4b03-b9f2-08762d1fd77b
    name: Sun
    components:
      transform:
        position: [0, 6, 0]
        rotation: [-50, -35, 0]
      light:
        type: directional
  - id: 4e943e9d-dce0-48bd-b91b-7c93d1c1aecc
    name: Camera
    components:
      transform:
        position: [4, 3, 6]
        rotation: [-19, 34, 0]
      camera:
        primary: true
  - id: 13cb4c5c-38b0-454a-92ef-b5fa42d7350f
    name: Ground
    components:
      transform:
        scale: [20, 1, 20]
      mesh:
        primitive: plane
      material:
        color: "#8f8d88"
        grid: true
  - id: 9b7cbdca-d140-43e3-af69-fd7f54e89cae
    name: Cube
    components:
      transform:
        position: [0, 0.5, 0]
      mesh:
        primitive: cube
      material:
        asset: {path: materials/brick.material.yaml, id: f54529fe-464b-4b5b-8397-b2350658d3dc}
      door:
        speed: 5
      terrain:
        kind: sand
  - id: 0ceed9c7-88e1-4ffd-97f3-63f0f9288036
    name: Rock
    components:
      model:
        asset: {path: models/stone.obj, id: 851810a7-a35c-4125-8036-ba090d4db6b4}
  - id: 527fcfc3-bc7c-418b-927d-34b2afdc7644
    name: Fence
    components:
      model:
        asset: {path: models/fence.glb, id: eb007d77-7479-44eb-8e98-567ea892db56}
  - id: 8755ee25-6126-4362-a966-889dcd3b0a58
    name: Lamp
    components:
      prefab:
        source: {path: prefabs/Lamp.scene.yaml, id: a0a43778-27fe-4aee-8a27-72b2131af73b}
        overrides:
          - entity: a9136844-bcfb-4e6b-b61e-c63c2a1e3f6a
            field: transform.position
            value: [0, 1, 0]
