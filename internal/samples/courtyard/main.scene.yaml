diorama: 1
name: Courtyard
settings:
  environment:
    sky_color: "#5d7fc0"
    horizon_color: "#f3c9a5"
    ground_color: "#55699a"
    ambient: 0.8
    bounce: true
    bloom: 1
    occlusion: 1
    shadow_distance: 70
  grid:
    height: -5
entities:
  - id: 6c41c0f5-715c-4df9-936b-489d735daf2b
    name: Sun
    components:
      transform:
        position: [-12, 10, 12]
        rotation: [-30, -48, 0]
      light:
        type: directional
        color: "#ffd9ad"
        intensity: 1.15
  - id: 0426f3f2-8444-415e-a344-0ff72e09c3ac
    name: Camera
    components:
      transform:
        position: [17.5, 17, 31]
        rotation: [-27, 28, 0]
      camera:
        fov: 40
        primary: true
  - id: aab74d52-727c-4024-a3a9-97abdea927da
    name: People
  - id: 874f2394-61e6-49c8-9e8a-d7a899f6fd30
    name: Hero
    parent: aab74d52-727c-4024-a3a9-97abdea927da
    components:
      transform:
        position: [3.5, 0, 8.5]
        rotation: [0, -160, 0]
      model:
        asset: models/hero.glb
      animator:
        blend:
          - clip: Idle
          - clip: Walk
          - clip: Run
        by_speed: true
      character:
        kind: player
        faction: village
        damage: 25
      inventory: {}
  - id: 33c9cc41-13fa-48f5-8623-82acf4e82e30
    name: Merchant
    parent: aab74d52-727c-4024-a3a9-97abdea927da
    components:
      transform:
        position: [9, 0, 4.7]
        rotation: [0, -20, 0]
      model:
        asset: models/villager.glb
      animator:
        blend:
          - clip: Idle
          - clip: Walk
          - clip: Run
        by_speed: true
      character: {}
      merchant: {}
      inventory:
        items:
          - item: key
  - id: d0e50150-aa36-4b4c-bb78-a8ba3b79c94d
    name: Villager
    parent: aab74d52-727c-4024-a3a9-97abdea927da
    components:
      transform:
        position: [-7, 0, 6]
        rotation: [0, 70, 0]
      model:
        asset: models/villager.glb
      animator:
        start: 0.7
        blend:
          - clip: Idle
          - clip: Walk
          - clip: Run
        by_speed: true
      character:
        speed: 1.4
      behavior:
        type: wander
        radius: 4
  - id: 4e12dc2e-4e59-4f66-b9cc-5c5eed07ad9a
    name: Guard's Round
    parent: aab74d52-727c-4024-a3a9-97abdea927da
    components:
      spline:
        points:
          - [-7, 0, 0.4]
          - [3.5, 0, -0.5]
          - [5, 0, 6]
          - [-4, 0, 7.6]
        closed: true
  - id: 2908eca4-d86e-4acb-b564-e1517518b91c
    name: Guard
    parent: aab74d52-727c-4024-a3a9-97abdea927da
    components:
      transform:
        position: [-2.6, 0, -0.3]
        rotation: [0, 30, 0]
      model:
        asset: models/guard.glb
      animator:
        blend:
          - clip: Idle
          - clip: Walk
          - clip: Run
        by_speed: true
      character:
        speed: 1.4
        faction: village
      behavior:
        type: patrol
        target: 4e12dc2e-4e59-4f66-b9cc-5c5eed07ad9a
  - id: e25535d6-2014-41cb-89b0-ce152e2aa9e4
    name: Raider
    parent: aab74d52-727c-4024-a3a9-97abdea927da
    components:
      transform:
        position: [-4, 0, -7.2]
      model:
        asset: models/raider.glb
      animator:
        blend:
          - clip: Idle
          - clip: Walk
          - clip: Run
        by_speed: true
      character:
        speed: 2.2
        health: 70
        faction: raiders
      behavior:
        type: guard
        radius: 4
        sight: 4
  - id: bfaef317-afcb-4df9-981e-d598e8df4626
    name: Keep
    components:
      transform:
        position: [-5, 0, -6]
  - id: 10997573-c471-4251-bb8e-5c67cd675c27
    name: Wall 1
    parent: bfaef317-afcb-4df9-981e-d598e8df4626
    components:
      transform:
        position: [-4, 0, 4]
      model:
        asset: models/wall.glb
      collider: {}
  - id: e50e988e-e139-496b-9d09-e53664b18285
    name: Wall 2
    parent: bfaef317-afcb-4df9-981e-d598e8df4626
    components:
      transform:
        position: [4, 0, 4]
      model:
        asset: models/wall.glb
      collider: {}
  - id: e5fbc306-0630-4d33-9fe0-408f80e4ba74
    name: Wall 3
    parent: bfaef317-afcb-4df9-981e-d598e8df4626
    components:
      transform:
        position: [-4, 0, -4]
      model:
        asset: models/wall.glb
      collider: {}
  - id: e60aabdc-0a8b-4f24-a254-03c6f4729a48
    name: Wall 4
    parent: bfaef317-afcb-4df9-981e-d598e8df4626
    components:
      transform:
        position: [0, 0, -4]
      model:
        asset: models/wall.glb
      collider: {}
  - id: 356f3ae2-1822-475b-97d7-7f8272b714fb
    name: Wall 5
    parent: bfaef317-afcb-4df9-981e-d598e8df4626
    components:
      transform:
        position: [4, 0, -4]
      model:
        asset: models/wall.glb
      collider: {}
  - id: c4ac80ae-3a7d-4003-b18f-0b24afe53628
    name: Wall 6
    parent: bfaef317-afcb-4df9-981e-d598e8df4626
    components:
      transform:
        position: [-6, 0, 2]
        rotation: [0, 90, 0]
      model:
        asset: models/wall.glb
      collider: {}
  - id: e130c5b7-f4c5-46db-a056-2d5526e19859
    name: Wall 7
    parent: bfaef317-afcb-4df9-981e-d598e8df4626
    components:
      transform:
        position: [-6, 0, -2]
        rotation: [0, 90, 0]
      model:
        asset: models/wall.glb
      collider: {}
  - id: 34990abb-d2e9-4f97-9f57-a451b2162702
    name: Wall 8
    parent: bfaef317-afcb-4df9-981e-d598e8df4626
    components:
      transform:
        position: [6, 0, 2]
        rotation: [0, 90, 0]
      model:
        asset: models/wall.glb
      collider: {}
  - id: 29f735eb-b75c-46ec-8ba9-8c4985900670
    name: Wall 9
    parent: bfaef317-afcb-4df9-981e-d598e8df4626
    components:
      transform:
        position: [6, 0, -2]
        rotation: [0, 90, 0]
      model:
        asset: models/wall.glb
      collider: {}
  - id: beaa3391-db3c-4967-b012-1e6909a825a0
    name: Tower 1
    parent: bfaef317-afcb-4df9-981e-d598e8df4626
    components:
      transform:
        position: [-6, 0, 4]
      model:
        asset: models/tower.glb
      collider:
        size: [2.4, 2, 2.4]
        center: [0, 1, 0]
  - id: da871fb9-50aa-488c-9a57-c7911d3e1f66
    name: Tower 2
    parent: bfaef317-afcb-4df9-981e-d598e8df4626
    components:
      transform:
        position: [6, 0, 4]
      model:
        asset: models/tower.glb
      collider:
        size: [2.4, 2, 2.4]
        center: [0, 1, 0]
  - id: 42c45715-8c9c-4aec-b194-3e7031b7e1a4
    name: Tower 3
    parent: bfaef317-afcb-4df9-981e-d598e8df4626
    components:
      transform:
        position: [-6, 0, -4]
        scale: [1.2, 1.2, 1.2]
      model:
        asset: models/tower.glb
      collider:
        size: [2.4, 2, 2.4]
        center: [0, 1, 0]
  - id: cd9d6423-3fba-4295-b261-f8dacbc5fc60
    name: Tower 4
    parent: bfaef317-afcb-4df9-981e-d598e8df4626
    components:
      transform:
        position: [6, 0, -4]
      model:
        asset: models/tower.glb
      collider:
        size: [2.4, 2, 2.4]
        center: [0, 1, 0]
  - id: f12c6236-e630-4790-92d1-def452b24fd0
    name: Gate
    parent: bfaef317-afcb-4df9-981e-d598e8df4626
    components:
      transform:
        position: [0, 0, 4]
      model:
        asset: models/gate.glb
      collider:
        shape: mesh
  - id: a358ac5b-0c93-44b8-a3d7-79e091861326
    name: Portcullis
    parent: f12c6236-e630-4790-92d1-def452b24fd0
    components:
      model:
        asset: models/portcullis.glb
      timeline:
        autoplay: false
        tracks:
          - field: transform.position
            keys:
              - {time: 0, value: [0, 0, 0], ease: smooth}
              - {time: 0.8, value: [0, 2.3, 0]}
      collider: {}
  - id: a9777fe3-0d63-4a12-b8d9-0a7d80361203
    name: Pressure Plate
    parent: f12c6236-e630-4790-92d1-def452b24fd0
    components:
      transform:
        position: [0, 0.05, 2]
        scale: [1.1, 0.1, 1.1]
      mesh:
        primitive: cylinder
      material:
        asset: materials/gold.material.yaml
      collider:
        size: [1, 10, 1]
        trigger: true
      trigger:
        action: play
        target: a358ac5b-0c93-44b8-a3d7-79e091861326
        text: The portcullis opens. A raider waits inside.
        once: true
  - id: 57055c83-3919-4d23-9e23-35c931f69ec7
    name: Dais
    parent: bfaef317-afcb-4df9-981e-d598e8df4626
    components:
      transform:
        position: [-1.5, 0.1, -2.4]
        scale: [3, 0.2, 2]
      mesh:
        primitive: cube
      material:
        color: "#a8353f"
        roughness: 1
      collider: {}
  - id: dfb4265c-a5c1-4ff3-bdc8-cfcd00d1ed78
    name: Chest
    parent: bfaef317-afcb-4df9-981e-d598e8df4626
    components:
      transform:
        position: [-1.5, 0.2, -2.6]
      model:
        asset: models/chest.glb
      collider: {}
      container:
        lock: 1
      inventory:
        items:
          - item: crown
          - item: coin
            count: 20
      note:
        text: The merchant sells the key.
  - id: b01dbeb4-9348-44e2-a7e0-8284ab24e45c
    name: Chest Light
    parent: bfaef317-afcb-4df9-981e-d598e8df4626
    components:
      transform:
        position: [-1.5, 4, -1.5]
        rotation: [-75, 0, 0]
      light:
        type: spot
        color: "#ffd28a"
        intensity: 1.6
        range: 7
        angle: 55
  - id: 9c5b07aa-c022-405a-9e6a-05ef82ffc6c2
    name: Village
  - id: 39694ec3-6c90-4e89-b051-f6ea1c539182
    name: Welcome
    parent: 9c5b07aa-c022-405a-9e6a-05ef82ffc6c2
    components:
      transform:
        position: [3.5, 1, 8.5]
      collider:
        size: [2, 2, 2]
        trigger: true
      trigger:
        text: "Gather five coins, buy the merchant's key, and take the crown from the keep."
        once: true
  - id: d50d8c64-4880-47db-ae5f-0cb3a3339a06
    name: Fountain
    parent: 9c5b07aa-c022-405a-9e6a-05ef82ffc6c2
    components:
      transform:
        position: [0, 0, 4.5]
      model:
        asset: models/fountain.glb
      collider:
        size: [3, 2, 3]
        center: [0, 1, 0]
  - id: ee9cd6ae-5ec7-48b6-aa12-a4c00fbbe42e
    name: Glow
    parent: d50d8c64-4880-47db-ae5f-0cb3a3339a06
    components:
      transform:
        position: [0, 3, 0]
      light:
        color: "#6fd2ff"
        intensity: 0.5
        range: 5
        shadows: false
  - id: d9e37d8f-668a-4e9f-ae72-0575a24e8199
    name: Cottage
    parent: 9c5b07aa-c022-405a-9e6a-05ef82ffc6c2
    components:
      transform:
        position: [17, 1, -15.5]
        rotation: [0, -35, 0]
      model:
        asset: models/cottage.glb
      collider:
        size: [5.4, 3, 4.2]
        center: [0, 1.5, 0]
  - id: c6177ca7-716e-42ac-940d-b16b184ac76f
    name: Stall
    parent: 9c5b07aa-c022-405a-9e6a-05ef82ffc6c2
    components:
      transform:
        position: [9, 0, 2.3]
        rotation: [0, -50, 0]
      model:
        asset: models/stall.glb
      collider:
        size: [2.6, 0.9, 0.6]
        center: [0, 0.45, 0.75]
  - id: 24e1a189-651c-49b1-b83c-36f48fa5f761
    name: Lantern 1
    parent: 9c5b07aa-c022-405a-9e6a-05ef82ffc6c2
    components:
      transform:
        position: [-7.6, 0, 1.2]
        rotation: [0, 90, 0]
      prefab:
        source: prefabs/lantern.scene.yaml
  - id: be610ac3-554f-4e31-947f-5eab4a0e524e
    name: Lantern 2
    parent: 9c5b07aa-c022-405a-9e6a-05ef82ffc6c2
    components:
      transform:
        position: [5.2, 0, -2.6]
        rotation: [0, 30, 0]
      prefab:
        source: prefabs/lantern.scene.yaml
  - id: 4a1d23f9-992e-4981-a6aa-7c40d7544a9a
    name: Lantern 3
    parent: 9c5b07aa-c022-405a-9e6a-05ef82ffc6c2
    components:
      transform:
        position: [-3.6, 0, 8.6]
        rotation: [0, 110, 0]
      prefab:
        source: prefabs/lantern.scene.yaml
        overrides:
          - entity: c5712cae-775b-462d-828d-00503ac1b744
            field: light.color
            value: "#ff9147"
  - id: 05b22124-91b4-4798-8899-6dacc748f3bb
    name: Crate 1
    parent: 9c5b07aa-c022-405a-9e6a-05ef82ffc6c2
    components:
      transform:
        position: [11.6, 0, 4.4]
        rotation: [0, 15, 0]
      model:
        asset: models/crate.glb
      rigid_body:
        mass: 20
      collider: {}
  - id: 1334f34e-4033-49c3-ac63-1f7af34f4f72
    name: Crate 2
    parent: 9c5b07aa-c022-405a-9e6a-05ef82ffc6c2
    components:
      transform:
        position: [11.5, 0.8, 4.4]
        rotation: [0, 40, 0]
      model:
        asset: models/crate.glb
      rigid_body:
        mass: 20
      collider: {}
  - id: a98abc0e-ae1c-40d3-9c0a-da0b8032891f
    name: Crate 3
    parent: 9c5b07aa-c022-405a-9e6a-05ef82ffc6c2
    components:
      transform:
        position: [12.3, 0, 3.4]
        rotation: [0, -10, 0]
      model:
        asset: models/crate.glb
      rigid_body:
        mass: 20
      collider: {}
  - id: b557322c-e7af-4348-a720-868f14c57580
    name: Barrel 1
    parent: 9c5b07aa-c022-405a-9e6a-05ef82ffc6c2
    components:
      transform:
        position: [11.3, 0, -2.4]
      model:
        asset: models/barrel.glb
      collider: {}
  - id: ae761ae2-857b-4d1b-9179-77ab150f5510
    name: Barrel 2
    parent: 9c5b07aa-c022-405a-9e6a-05ef82ffc6c2
    components:
      transform:
        position: [12.2, 0, -2.6]
      model:
        asset: models/barrel.glb
      collider: {}
  - id: 3d109694-bc8d-497c-aee8-44fc52188579
    name: Barrel 3
    parent: 9c5b07aa-c022-405a-9e6a-05ef82ffc6c2
    components:
      transform:
        position: [-0.6, 0, -8.6]
      model:
        asset: models/barrel.glb
      collider: {}
  - id: bf96347d-d47c-4562-a588-1d2f144c6e0c
    name: Fence 1
    parent: 9c5b07aa-c022-405a-9e6a-05ef82ffc6c2
    components:
      spline:
        points:
          - [4.6, 0, 12]
          - [9, 0, 12.2]
          - [13, 0, 10.5]
          - [14, 0, 5]
          - [13.6, 0, -1]
        ground: true
        repeat: models/fence.glb
        align: joined
  - id: e9baadfb-200e-483e-8093-ee3c575d573c
    name: Fence 2
    parent: 9c5b07aa-c022-405a-9e6a-05ef82ffc6c2
    components:
      spline:
        points:
          - [0.8, 0, 12]
          - [-5, 0, 12.4]
          - [-11, 0, 11.6]
          - [-13.6, 0, 7.5]
        ground: true
        repeat: models/fence.glb
        align: joined
  - id: 161c6f69-2dae-4159-8e46-cc78d916d382
    name: Hall
    components:
      transform:
        position: [8.4, -0.18, -6.4]
        rotation: [0, -10, 0]
      material:
        color: "#f0e2c4"
        roughness: 0.9
      block:
        size: [6.4, 3.2, 5.2]
        hollow: 0.2
        faces:
          - face: floor
            material: materials/boards.material.yaml
  - id: 217becd8-5156-419a-9414-57e5b3c5c008
    name: Doorway
    parent: 161c6f69-2dae-4159-8e46-cc78d916d382
    components:
      transform:
        position: [0, 0.2, 2.6]
      block:
        size: [1.2, 2.2, 0.6]
        cut: true
  - id: 8cfa5c61-8d39-4467-ae01-45baf4d7ca48
    name: Door
    parent: 161c6f69-2dae-4159-8e46-cc78d916d382
    components:
      transform:
        position: [0, 0.2, 2.5]
      prefab:
        source: prefabs/door.scene.yaml
  - id: d6a9beb2-f0da-4c48-a51c-8546fe5ed521
    name: Window 1
    parent: 161c6f69-2dae-4159-8e46-cc78d916d382
    components:
      transform:
        position: [-2, 1.1, 2.6]
      block:
        shape: arch
        size: [1.1, 1.5, 0.6]
        cut: true
        thickness: 0
  - id: 8e9a7325-12a0-45f9-8455-015d266740ba
    name: Window 2
    parent: 161c6f69-2dae-4159-8e46-cc78d916d382
    components:
      transform:
        position: [2, 1.1, 2.6]
      block:
        shape: arch
        size: [1.1, 1.5, 0.6]
        cut: true
        thickness: 0
  - id: db1d52cb-24e8-4b14-a537-fb7824ee1cfe
    name: Window 3
    parent: 161c6f69-2dae-4159-8e46-cc78d916d382
    components:
      transform:
        position: [-3.2, 1.1, -1]
        rotation: [0, 90, 0]
      block:
        shape: arch
        size: [1.1, 1.5, 0.6]
        cut: true
        thickness: 0
  - id: 330e8772-9e4c-4435-9c15-9b58e3964b9a
    name: Window 4
    parent: 161c6f69-2dae-4159-8e46-cc78d916d382
    components:
      transform:
        position: [-3.2, 1.1, 1]
        rotation: [0, 90, 0]
      block:
        shape: arch
        size: [1.1, 1.5, 0.6]
        cut: true
        thickness: 0
  - id: 18f493a5-4e92-4b3a-a325-f2041de50b85
    name: Window 5
    parent: 161c6f69-2dae-4159-8e46-cc78d916d382
    components:
      transform:
        position: [3.2, 1.1, 0]
        rotation: [0, 90, 0]
      block:
        shape: arch
        size: [1.1, 1.5, 0.6]
        cut: true
        thickness: 0
  - id: 6959aaea-c395-474c-bd9c-16f170624212
    name: Roof 1
    parent: 161c6f69-2dae-4159-8e46-cc78d916d382
    components:
      transform:
        position: [0, 3.2, 1.5]
      material:
        color: "#b8503a"
        roughness: 0.9
      block:
        shape: wedge
        size: [7, 1.9, 3]
  - id: 2fd712b8-5105-4214-a7f1-311f48393504
    name: Roof 2
    parent: 161c6f69-2dae-4159-8e46-cc78d916d382
    components:
      transform:
        position: [0, 3.2, -1.5]
        rotation: [0, 180, 0]
      material:
        color: "#b8503a"
        roughness: 0.9
      block:
        shape: wedge
        size: [7, 1.9, 3]
  - id: 1ba5e849-f1f4-406d-a53d-591b20443b7f
    name: Post 1
    parent: 161c6f69-2dae-4159-8e46-cc78d916d382
    components:
      transform:
        position: [-3.2, 0, -2.6]
      material:
        color: "#573a26"
        roughness: 0.9
      block:
        size: [0.3, 3.2, 0.3]
  - id: e8e9626f-4aa0-43d4-a47d-136a37909df9
    name: Post 2
    parent: 161c6f69-2dae-4159-8e46-cc78d916d382
    components:
      transform:
        position: [3.2, 0, -2.6]
      material:
        color: "#573a26"
        roughness: 0.9
      block:
        size: [0.3, 3.2, 0.3]
  - id: 5a793db9-587c-44e4-afec-1c0836d6ebcb
    name: Post 3
    parent: 161c6f69-2dae-4159-8e46-cc78d916d382
    components:
      transform:
        position: [-3.2, 0, 2.6]
      material:
        color: "#573a26"
        roughness: 0.9
      block:
        size: [0.3, 3.2, 0.3]
  - id: 28cefc8f-b5f4-4d9a-b790-ceee8ad964b4
    name: Post 4
    parent: 161c6f69-2dae-4159-8e46-cc78d916d382
    components:
      transform:
        position: [3.2, 0, 2.6]
      material:
        color: "#573a26"
        roughness: 0.9
      block:
        size: [0.3, 3.2, 0.3]
  - id: 636d6dd1-775e-4382-a7eb-232323149b61
    name: Chimney
    parent: 161c6f69-2dae-4159-8e46-cc78d916d382
    components:
      transform:
        position: [1.2, 0.2, -2]
      material:
        color: "#b3aca0"
        roughness: 0.9
      block:
        size: [1.3, 5.2, 0.8]
  - id: 828c0782-e7ad-4158-be5b-d88fd8ac7dd4
    name: Hearth
    parent: 636d6dd1-775e-4382-a7eb-232323149b61
    components:
      transform:
        position: [0, 0.1, 0.2]
      block:
        shape: arch
        size: [0.9, 1.1, 0.7]
        cut: true
        thickness: 0
  - id: d786f65a-8473-4e3b-8443-57fb236c4b22
    name: Fire
    parent: 636d6dd1-775e-4382-a7eb-232323149b61
    components:
      transform:
        position: [0, 0.55, 0.45]
      light:
        color: "#ffa050"
        range: 8
        flicker: 0.3
  - id: b67afaf2-ea9b-40c7-b280-8cb41e362a99
    name: Rug
    parent: 161c6f69-2dae-4159-8e46-cc78d916d382
    components:
      transform:
        position: [-0.6, 0.2, 0.2]
      material:
        color: "#b32f3a"
        roughness: 0.9
      block:
        size: [3, 0.02, 2.4]
  - id: 7afff1b5-1147-4de1-a848-aa1e774dc53e
    name: Table
    parent: 161c6f69-2dae-4159-8e46-cc78d916d382
    components:
      transform:
        position: [-2, 0.2, -1.6]
      material:
        color: "#94643c"
        roughness: 0.9
      block:
        size: [1.6, 0.8, 0.9]
  - id: b7fddb4b-5824-4356-ac87-cc6e619823ce
    name: Leg Room 1
    parent: 7afff1b5-1147-4de1-a848-aa1e774dc53e
    components:
      block:
        size: [1.36, 0.72, 1]
        cut: true
  - id: e781f091-664b-4971-bd45-713dfebf9e12
    name: Leg Room 2
    parent: 7afff1b5-1147-4de1-a848-aa1e774dc53e
    components:
      block:
        size: [1.7, 0.72, 0.66]
        cut: true
  - id: 55b874da-6dbd-4568-b545-feebb9baaf22
    name: Barrel
    parent: 161c6f69-2dae-4159-8e46-cc78d916d382
    components:
      transform:
        position: [2.5, 0.2, 1.8]
      model:
        asset: models/barrel.glb
      collider: {}
  - id: 0febd1b2-748f-4891-9fd6-a9024d5e8c26
    name: Coins
  - id: e3ab37d5-4efb-4f16-b3e5-40535ffdb211
    name: Coin 1
    parent: 0febd1b2-748f-4891-9fd6-a9024d5e8c26
    components:
      transform:
        position: [0.5, 0, 9.6]
      prefab:
        source: prefabs/coin.scene.yaml
  - id: afc941a6-2db8-4564-b5d5-ac6372c42849
    name: Coin 2
    parent: 0febd1b2-748f-4891-9fd6-a9024d5e8c26
    components:
      transform:
        position: [-4.6, 0, 5]
        rotation: [0, 25, 0]
      prefab:
        source: prefabs/coin.scene.yaml
  - id: 08240d6e-923b-4bb5-b254-1a61c9f62f97
    name: Coin 3
    parent: 0febd1b2-748f-4891-9fd6-a9024d5e8c26
    components:
      transform:
        position: [-9.5, 0, 3]
        rotation: [0, 50, 0]
      prefab:
        source: prefabs/coin.scene.yaml
  - id: df0e6497-d26f-4e0d-872c-62d3b0fa0e1a
    name: Coin 4
    parent: 0febd1b2-748f-4891-9fd6-a9024d5e8c26
    components:
      transform:
        position: [3.4, 0, -4.5]
        rotation: [0, 15, 0]
      prefab:
        source: prefabs/coin.scene.yaml
  - id: 99019fc5-3ba7-4cb5-95e8-064bd6a418d5
    name: Coin 5
    parent: 0febd1b2-748f-4891-9fd6-a9024d5e8c26
    components:
      transform:
        position: [7.5, 0, 7.5]
        rotation: [0, 40, 0]
      prefab:
        source: prefabs/coin.scene.yaml
  - id: bf2cf73a-c944-4750-bd38-e1e820df798e
    name: Coin 6
    parent: 0febd1b2-748f-4891-9fd6-a9024d5e8c26
    components:
      transform:
        position: [11.8, 0, -0.8]
        rotation: [0, 5, 0]
      prefab:
        source: prefabs/coin.scene.yaml
  - id: 8db1cedb-ab9c-436e-8f09-06d947a1f2fb
    name: Ground
  - id: c648e759-da6b-4cd6-839e-1c3ceb4d34df
    name: Island
    parent: 8db1cedb-ab9c-436e-8f09-06d947a1f2fb
    components:
      terrain:
        tiles: terrain/island/tiles.terrain
        layers:
          - name: Grass
            color: "#74a044"
          - name: Dirt
            color: "#9a7a50"
          - name: Rock
            color: "#8f8e8c"
          - name: Sand
            color: "#e0cd98"
        plants:
          - source: models/pine.glb
            spacing: 2.6
            min_height: 0.1
            min_scale: 0.75
            max_scale: 1.3
          - source: models/flowers.glb
            spacing: 2.8
            min_height: -0.1
            lean: 1
  - id: d0aa7541-3ced-4cb3-84a6-992a03a718f9
    name: Sea
    parent: 8db1cedb-ab9c-436e-8f09-06d947a1f2fb
    components:
      transform:
        position: [0, -0.9, 0]
        scale: [2000, 1, 2000]
      mesh:
        primitive: plane
      material:
        finish: water
  - id: 180d58c0-9135-4c10-92c9-c7928aa7c9d6
    name: Plaza
    parent: 8db1cedb-ab9c-436e-8f09-06d947a1f2fb
    components:
      transform:
        position: [0, 0, 4.5]
      model:
        asset: models/plaza.glb
  - id: cee29e30-2732-4bca-9f30-75d5056f082d
    name: Path 1
    parent: 8db1cedb-ab9c-436e-8f09-06d947a1f2fb
    components:
      transform:
        position: [-5, 0, -4]
      model:
        asset: models/paving.glb
  - id: 42e409c4-c4e8-42af-8427-f1c1d6f160fe
    name: Path 2
    parent: 8db1cedb-ab9c-436e-8f09-06d947a1f2fb
    components:
      transform:
        position: [-5, 0, -2]
      model:
        asset: models/paving.glb
  - id: 5d50d6aa-d483-479e-8344-068b7bc32fa9
    name: Path 3
    parent: 8db1cedb-ab9c-436e-8f09-06d947a1f2fb
    components:
      transform:
        position: [-5, 0, 0]
      model:
        asset: models/paving.glb
  - id: e27214f3-1e74-4929-b22a-e0c9ed0ce7b3
    name: Path 4
    parent: 8db1cedb-ab9c-436e-8f09-06d947a1f2fb
    components:
      transform:
        position: [-4.1, 0, 1.7]
        rotation: [0, 48, 0]
      model:
        asset: models/paving.glb
  - id: d9466bda-021e-4301-b1fc-45b96bceb54e
    name: Path 5
    parent: 8db1cedb-ab9c-436e-8f09-06d947a1f2fb
    components:
      transform:
        position: [4.3, 0, 2]
        rotation: [0, -55, 0]
      model:
        asset: models/paving.glb
  - id: afb744b7-c9c2-4dea-9b10-c784ee1f6694
    name: Path 6
    parent: 8db1cedb-ab9c-436e-8f09-06d947a1f2fb
    components:
      transform:
        position: [5.9, 0, 0.6]
        rotation: [0, -42, 0]
      model:
        asset: models/paving.glb
  - id: 6091afe8-4db5-4480-b049-a032cf008b23
    name: Path 7
    parent: 8db1cedb-ab9c-436e-8f09-06d947a1f2fb
    components:
      transform:
        position: [7, 0, -1.1]
        rotation: [0, -25, 0]
      model:
        asset: models/paving.glb
  - id: 91ff7882-e12d-4b77-9d47-7daa408f1ff3
    name: Path 8
    parent: 8db1cedb-ab9c-436e-8f09-06d947a1f2fb
    components:
      transform:
        position: [7.5, 0, -2.9]
        rotation: [0, -10, 0]
      model:
        asset: models/paving.glb
  - id: fe4371ab-fccd-4a2b-9945-bf1911caa93d
    name: Path 9
    parent: 8db1cedb-ab9c-436e-8f09-06d947a1f2fb
    components:
      transform:
        position: [2.1, 0, 9.2]
        rotation: [0, 22, 0]
      model:
        asset: models/paving.glb
  - id: a1b37744-73e1-4e93-bde5-223c93926d80
    name: Path 10
    parent: 8db1cedb-ab9c-436e-8f09-06d947a1f2fb
    components:
      transform:
        position: [2.7, 0, 11]
        rotation: [0, 15, 0]
      model:
        asset: models/paving.glb
  - id: 79152c54-41f2-4141-8bab-7f9ae71ae432
    name: Edge 1
    parent: 8db1cedb-ab9c-436e-8f09-06d947a1f2fb
    components:
      transform:
        position: [0, 0, 16]
      collider:
        size: [64, 20, 0.2]
  - id: a79cf00f-0bbb-4e36-a4e0-2ea54325aa51
    name: Edge 2
    parent: 8db1cedb-ab9c-436e-8f09-06d947a1f2fb
    components:
      transform:
        position: [0, 0, -30]
      collider:
        size: [64, 20, 0.2]
  - id: 399c6493-ad4f-4bd6-9d93-3e91cb824922
    name: Edge 3
    parent: 8db1cedb-ab9c-436e-8f09-06d947a1f2fb
    components:
      transform:
        position: [22, 0, 0]
        rotation: [0, 90, 0]
      collider:
        size: [64, 20, 0.2]
  - id: c6600560-163c-4696-8a48-e0e1ac3895d9
    name: Edge 4
    parent: 8db1cedb-ab9c-436e-8f09-06d947a1f2fb
    components:
      transform:
        position: [-30, 0, 0]
        rotation: [0, 90, 0]
      collider:
        size: [64, 20, 0.2]
  - id: 6da8555f-719b-497c-8a52-1e6d76a98f39
    name: Plants
  - id: 39c39898-6c34-4c0c-af64-8d336c30d827
    name: Oak 1
    parent: 6da8555f-719b-497c-8a52-1e6d76a98f39
    components:
      transform:
        position: [3.6, 0, -10.6]
        scale: [1.3, 1.3, 1.3]
      model:
        asset: models/oak.glb
      collider:
        size: [0.5, 2, 0.5]
        center: [0, 1, 0]
  - id: d54a66b0-13b7-453b-a547-6bce01bfee08
    name: Maple 1
    parent: 6da8555f-719b-497c-8a52-1e6d76a98f39
    components:
      transform:
        position: [-10.5, 0, 9.3]
        scale: [1.1, 1.1, 1.1]
      model:
        asset: models/maple.glb
      collider:
        size: [0.5, 2, 0.5]
        center: [0, 1, 0]
  - id: 04ce96e3-05a3-437d-8a2e-1043e3911dc4
    name: Bush 1
    parent: 6da8555f-719b-497c-8a52-1e6d76a98f39
    components:
      transform:
        position: [10.8, 0, 9.8]
        scale: [1.1, 1.1, 1.1]
      model:
        asset: models/bush.glb
      harvestable:
        item: berries
        yield: 2
        respawn: 20
  - id: 890a19ad-a21c-4c37-b72d-75190fdee66b
    name: Bush 2
    parent: 6da8555f-719b-497c-8a52-1e6d76a98f39
    components:
      transform:
        position: [-8.5, 0, -0.8]
        rotation: [0, 67, 0]
        scale: [0.9, 0.9, 0.9]
      model:
        asset: models/bush.glb
      harvestable:
        item: berries
        yield: 2
        respawn: 20
  - id: 5497f7e2-2cbd-4542-9e90-260226974336
    name: Bush 3
    parent: 6da8555f-719b-497c-8a52-1e6d76a98f39
    components:
      transform:
        position: [3.6, 0, -6.5]
        rotation: [0, 134, 0]
      model:
        asset: models/bush.glb
      harvestable:
        item: berries
        yield: 2
        respawn: 20
  - id: bb89e37a-9753-4d77-9b62-bcaa13805e59
    name: Rock 1
    parent: 6da8555f-719b-497c-8a52-1e6d76a98f39
    components:
      transform:
        position: [11.4, 0, 8.6]
        scale: [0.8, 0.8, 0.8]
      model:
        asset: models/rock.glb
      collider: {}
  - id: aa7539ee-de84-4645-929d-70c5572f67ef
    name: Rock 2
    parent: 6da8555f-719b-497c-8a52-1e6d76a98f39
    components:
      transform:
        position: [-2.5, 0, 11]
        rotation: [0, 67, 0]
        scale: [0.8, 0.8, 0.8]
      model:
        asset: models/rock.glb
      collider: {}
  - id: d5e1a626-801f-4565-a561-7ef7861a4163
    name: Rock 3
    parent: 6da8555f-719b-497c-8a52-1e6d76a98f39
    components:
      transform:
        position: [-11.5, 0, 6]
        rotation: [0, 134, 0]
        scale: [1.1, 1.1, 1.1]
      model:
        asset: models/rock.glb
      collider: {}
  - id: 0ecd8c5c-3b64-4cd7-920d-6f482f981a00
    name: Rock 4
    parent: 6da8555f-719b-497c-8a52-1e6d76a98f39
    components:
      transform:
        position: [12.6, 0, 0.8]
        rotation: [0, 201, 0]
        scale: [0.7, 0.7, 0.7]
      model:
        asset: models/rock.glb
      collider: {}
