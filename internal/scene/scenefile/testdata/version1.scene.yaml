# Every component of format version 1, with no field at its default.
diorama: 1
name: Version 1
settings:
  environment:
    ambient: 1.25
    background: color
    background_color: "#12345678"
    bloom: 0.25
    blur: 0.25
    default_sun: false
    exposure: 0.25
    fog_color: "#12345678"
    fog_density: 0.25
    ground_color: "#12345678"
    horizon_color: "#12345678"
    intensity: 1.25
    map: {path: files/map, id: 1e2feb89-414c-443c-9027-c4d1c386bbc4}
    occlusion: 0.25
    occlusion_radius: 0.85
    rotation: 0.25
    shadow_distance: 100.25
    sky_color: "#12345678"
  grid:
    height: 0.25
    major: 12
    plane: yz
    spacing: 1.25
  simulation:
    active_radius: 100.25
    background_radius: 250.25
    currency: some currency
    gravity: 10.06
    max_slope: 50.25
    max_spawned: 1000002
    nav_cell: 0.75
    nav_height: 2.05
    nav_radius: 0.75
    seed: 3
    step_height: 0.8
entities:
  - id: cd613e30-d8f1-4adf-91b7-584a2265b1f5
    name: animator
    components:
      animator:
        clip: some clip
        fade: 0.45
        in_place: true
        loop: false
        ping_pong: true
        source: {path: files/source, id: 78e51061-7311-48a3-82ce-6f447ed4d57b}
        speed: 1.25
        start: 0.25
  - id: 35bf992d-c9e9-4616-a12e-7696a6cecc1b
    name: area_effect
    parent: cd613e30-d8f1-4adf-91b7-584a2265b1f5
    components:
      area_effect:
        damage: 5.25
        interval: 0.75
        lifetime: 0.25
        radius: 2.25
  - id: e4b06ce6-0741-47a8-bce4-2c8218072e8c
    name: attachment
    components:
      attachment:
        bone: some bone
  - id: 9b810e76-6ec9-4286-a3ca-828dd5f4b3b2
    name: behavior
    parent: cd613e30-d8f1-4adf-91b7-584a2265b1f5
    components:
      behavior:
        distance: 3.25
        pause: 1.25
        radius: 8.25
        sight: 10.25
        target: cd613e30-d8f1-4adf-91b7-584a2265b1f5
        type: attack
        waypoints: [cd613e30-d8f1-4adf-91b7-584a2265b1f5]
  - id: b2221a58-008a-45a6-8464-7159c324c985
    name: camera
    components:
      camera:
        far: 1000.25
        fov: 60.25
        near: 0.35
        primary: true
  - id: cd447e35-b8b6-48fe-842e-3d437204e52d
    name: character
    parent: cd613e30-d8f1-4adf-91b7-584a2265b1f5
    components:
      character:
        armor: 0.25
        attack: projectile
        attack_clip: some attack_clip
        cooldown: 1.05
        damage: 10.25
        death_clip: some death_clip
        faction: some faction
        health: 100.25
        idle_clip: some idle_clip
        kind: player
        knockback: 250.25
        mass: 70.25
        priority: 2
        reach: 0.25
        run_clip: some run_clip
        speed: 3.25
        stamina: 100.25
        walk_clip: some walk_clip
  - id: 1a2b8f1f-f1fd-42a2-9755-d4c13a902931
    name: collider
    components:
      collider:
        center: [0.25, 0.25, 0.25]
        layers: 3
        mask: 65534
        shape: mesh
        size: [0.25, 0.25, 0.25]
        trigger: true
  - id: 05b6e6e3-07d4-4edc-9143-1193e6c3f339
    name: container
    parent: cd613e30-d8f1-4adf-91b7-584a2265b1f5
    components:
      container:
        lock: 2
  - id: 025b413f-8a9a-421e-a648-a7dd06839eb9
    name: dropped_item
    components:
      dropped_item:
        count: 3
        item: some item
  - id: afbd67f9-6196-49cf-a198-8ad9f06c144a
    name: editor_flags
    parent: cd613e30-d8f1-4adf-91b7-584a2265b1f5
    components:
      editor_flags:
        hidden: true
        locked: true
  - id: b9d179e0-6c0f-44f5-b813-0c4237730edf
    name: harvestable
    components:
      harvestable:
        item: some item
        respawn: 10.25
        yield: 3
  - id: c381e88f-38c0-48fd-8712-b8bc076f3787
    name: inventory
    parent: cd613e30-d8f1-4adf-91b7-584a2265b1f5
    components:
      inventory:
        items: [{count: 3, item: some item}]
        slots: 14
        tracked: true
  - id: 8d88348a-7eed-4d14-b06d-3fef701966a0
    name: light
    components:
      light:
        angle: 60.25
        color: "#12345678"
        intensity: 1.25
        range: 10.25
        shadows: false
        softness: 0.5
        type: spot
  - id: ad45f23d-3b1a-41df-987f-d2803bab6c39
    name: material
    parent: cd613e30-d8f1-4adf-91b7-584a2265b1f5
    components:
      material:
        asset: {path: files/asset, id: f3c64af7-75a8-4294-82cd-789a380208a9}
        color: "#12345678"
        double_sided: true
        emissive: "#12345678"
        emissive_strength: 1.25
        grid: true
        metallic: 0.25
        normal_map: {path: files/normal_map, id: 6a8ac4ba-0580-4975-ad2f-89d94a2f20aa}
        roughness: 0.85
        texture: {path: files/texture, id: ec148cb4-8e73-4a47-aa90-a8f0d66b829e}
        tiling: [1.25, 1.25]
        tint: true
        unlit: true
  - id: a11d459a-2f97-4d87-9999-9e3fa46d6753
    name: merchant
    components:
      merchant:
        markup: 1.25
  - id: 4be03db0-dc25-44bd-b940-67edfe175330
    name: mesh
    parent: cd613e30-d8f1-4adf-91b7-584a2265b1f5
    components:
      mesh:
        asset: {path: files/asset, id: e5446dd4-552b-42f6-be3e-dc0a1ef2a4f0}
        part: some part
        primitive: stairs
  - id: 803468b6-b610-49f7-b927-0f4eb8b333a8
    name: model
    components:
      model:
        asset: {path: files/asset, id: 81f9c1f6-6c0f-4459-b79b-17aeefba91fc}
        materials: [{asset: {path: files/asset, id: 3099fdf5-ab99-454a-a901-e35cd47d380d}, slot: some slot}]
  - id: f9341c68-966b-4ea1-88be-ab134da98f1d
    name: prefab
    parent: cd613e30-d8f1-4adf-91b7-584a2265b1f5
    components:
      prefab:
        overrides: [{added: true, entity: cd613e30-d8f1-4adf-91b7-584a2265b1f5, field: some field, removed: true, value: [1, 2, 3]}]
        source: {path: files/source, id: f0dfb4a5-d8a0-44df-bfd6-3116e1ea24c4}
  - id: da711448-96c8-4a19-a4b2-d2bc815a47c5
    name: projectile
    components:
      projectile:
        damage: 10.25
        gravity: true
        knockback: 100.25
        lifetime: 5.25
        speed: 20.25
  - id: be6521cc-3e24-44e3-baf0-27bc08d6af57
    name: rigid_body
    parent: cd613e30-d8f1-4adf-91b7-584a2265b1f5
    components:
      rigid_body:
        gravity: false
        mass: 1.25
        velocity: [0.25, 0.25, 0.25]
  - id: aa2ca1af-6a10-4b75-a77f-6cbdcc22af58
    name: spawner
    components:
      spawner:
        count: 12
        prefab: {path: files/prefab, id: e1fab9d7-8c7e-434f-9dfb-d3d12c4a3698}
        radius: 5.25
        rate: 0.25
  - id: bcfbb050-acab-4a6b-869d-4bd8b3fa7aa7
    name: static_body
    parent: cd613e30-d8f1-4adf-91b7-584a2265b1f5
    components:
      static_body:
        walkable: false
  - id: a9ec0806-705f-4a16-9622-bd795fec898f
    name: toggle
    components:
      toggle:
        enabled: false
  - id: 29e821a4-c748-43e3-9ba1-621582283d15
    name: transform
    parent: cd613e30-d8f1-4adf-91b7-584a2265b1f5
    components:
      transform:
        position: [0.25, 0.25, 0.25]
        rotation: [0.25, 0.25, 0.25]
        scale: [1.25, 1.25, 1.25]
  - id: 5eda92d8-64ac-4db9-9707-107e855c3844
    name: trigger
    components:
      trigger:
        action: teleport
        detects: bodies
        once: true
        solid: true
        tag: some tag
        target: cd613e30-d8f1-4adf-91b7-584a2265b1f5
        text: some text
  - id: 7a1d5c0e-3b62-4f19-8d47-52c9e0b6a311
    name: animation_layers
    components:
      animation_layers:
        layers:
          - clip: Wave
            mask: [spine]
            weight: 0.5
            additive: true
            speed: 2
            loop: false
            fade: 0.25
  - id: 2f8e6b14-9c05-4a73-b1de-68a3f47d0c92
    name: timeline
    components:
      timeline:
        autoplay: false
        loop: true
        speed: 2
        duration: 3
        tracks:
          - target: cd613e30-d8f1-4adf-91b7-584a2265b1f5
            field: path
            spline: 5eda92d8-64ac-4db9-9707-107e855c3844
            face: false
            keys:
              - {time: 0, value: 0, ease: smooth, out: 2}
              - {time: 1.5, value: 1, in: 0.5}
  - id: 00000000-0000-4000-8000-0000000000b1
    name: Level
    components:
      block: {shape: prism, size: [4, 3, 2], cut: true, hollow: 0.2, step: 0.25, sides: 8, thickness: 0.5, outline: [[0, 0], [2, 0], [0, 2]]}
      terrain: {size: 32, spacing: 1}
      spline: {points: [[0, 0, 0], [6, 0, 3]], closed: true, straight: true, ground: true, align: joined, spacing: 3, turn: 90, profile: road, width: 2, height: 0.1, solid: false}
