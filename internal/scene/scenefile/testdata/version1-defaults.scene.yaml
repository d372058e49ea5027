# The defaults of format version 1, spelled out. A list shows the defaults of an item.
diorama: 1
name: Version 1
settings:
  environment:
    ambient: 1
    background: "sky"
    background_color: "#2b2d31"
    bloom: 0
    blur: 0
    default_sun: true
    exposure: 0
    fog_color: "#ccd5de"
    fog_density: 0
    ground_color: "#58585a"
    horizon_color: "#ccd5de"
    intensity: 1
    map: null
    occlusion: 0
    occlusion_radius: 0.6
    rotation: 0
    shadow_distance: 100
    sky_color: "#7f9fc6"
  grid:
    height: 0
    major: 10
    plane: "xz"
    spacing: 1
  simulation:
    active_radius: 100
    background_radius: 250
    currency: "coin"
    gravity: 9.81
    max_slope: 50
    max_spawned: 1000000
    nav_cell: 0.5
    nav_height: 1.8
    nav_radius: 0.5
    seed: 1
    step_height: 0.55
entities:
  - id: cd613e30-d8f1-4adf-91b7-584a2265b1f5
    name: animator
    components:
      animator:
        clip: ""
        fade: 0.2
        in_place: false
        loop: true
        ping_pong: false
        source: null
        speed: 1
        start: 0
  - id: 78255d68-0792-4986-bb96-8a437d5c8dfc
    name: area_effect
    parent: cd613e30-d8f1-4adf-91b7-584a2265b1f5
    components:
      area_effect:
        damage: 5
        interval: 0.5
        lifetime: 0
        radius: 2
  - id: d92a4aa2-b410-493c-8efb-c8d60b21fbac
    name: attachment
    components:
      attachment:
        bone: ""
  - id: 9403560d-97da-438d-9d64-3c25fbb230bb
    name: behavior
    parent: cd613e30-d8f1-4adf-91b7-584a2265b1f5
    components:
      behavior:
        distance: 3
        pause: 1
        radius: 8
        sight: 10
        target: null
        type: "idle"
        waypoints: [null]
  - id: 2b28fef0-2b9c-414e-a5ac-06d864c2f2e3
    name: camera
    components:
      camera:
        far: 1000
        fov: 60
        near: 0.1
        primary: false
  - id: 0326324d-fb69-4ffb-ba18-90c78092b4d4
    name: character
    parent: cd613e30-d8f1-4adf-91b7-584a2265b1f5
    components:
      character:
        armor: 0
        attack: "melee"
        attack_clip: ""
        cooldown: 0.8
        damage: 10
        death_clip: ""
        faction: ""
        health: 100
        idle_clip: ""
        kind: "npc"
        knockback: 250
        mass: 70
        priority: 0
        reach: 0
        run_clip: ""
        speed: 3
        stamina: 100
        walk_clip: ""
  - id: eb8ac8ce-8a24-4e6b-b313-8131c541013d
    name: collider
    components:
      collider:
        center: [0, 0, 0]
        layers: 1
        mask: 65535
        shape: "box"
        size: [0, 0, 0]
        trigger: false
  - id: 678a5aa3-3b6f-4507-8c5f-e8f8dc3bf364
    name: container
    parent: cd613e30-d8f1-4adf-91b7-584a2265b1f5
    components:
      container:
        lock: 0
  - id: d8f33418-f3d4-4711-9804-f92283868a29
    name: dropped_item
    components:
      dropped_item:
        count: 1
        item: ""
  - id: e8e5b461-7589-482b-9a70-2cfa93ea5c4e
    name: editor_flags
    parent: cd613e30-d8f1-4adf-91b7-584a2265b1f5
    components:
      editor_flags:
        hidden: false
        locked: false
  - id: 9be3cecb-8c49-4c68-a8c2-4d4244ef7feb
    name: harvestable
    components:
      harvestable:
        item: ""
        respawn: 10
        yield: 1
  - id: 62397bc7-0176-4741-bab9-f87ff5059285
    name: inventory
    parent: cd613e30-d8f1-4adf-91b7-584a2265b1f5
    components:
      inventory:
        items: [{count: 1, item: ""}]
        slots: 12
        tracked: false
  - id: f463b337-d20b-4d59-9b61-0487c89da11b
    name: light
    components:
      light:
        angle: 60
        color: "#ffffff"
        intensity: 1
        range: 10
        shadows: true
        softness: 0.25
        type: "point"
  - id: 83333218-bd91-41b7-b03e-dca7e2dcaa37
    name: material
    parent: cd613e30-d8f1-4adf-91b7-584a2265b1f5
    components:
      material:
        asset: null
        color: "#ffffff"
        double_sided: false
        emissive: "#000000"
        emissive_strength: 1
        grid: false
        metallic: 0
        normal_map: null
        roughness: 0.6
        texture: null
        tiling: [1, 1]
        tint: false
        unlit: false
  - id: c7038069-84c8-4999-a116-7d8fcf23cae8
    name: merchant
    components:
      merchant:
        markup: 1
  - id: f320cd57-6d14-475b-b49a-ae908fb5262c
    name: mesh
    parent: cd613e30-d8f1-4adf-91b7-584a2265b1f5
    components:
      mesh:
        asset: null
        part: ""
        primitive: "none"
  - id: 5d5f576c-deb8-4c4c-bb29-7d0b0e5e18ba
    name: model
    components:
      model:
        asset: null
        materials: [{asset: null, slot: ""}]
  - id: f0e642f4-3328-4d08-8ded-3c9691eb79fa
    name: prefab
    parent: cd613e30-d8f1-4adf-91b7-584a2265b1f5
    components:
      prefab:
        overrides: [{added: false, entity: null, field: "", removed: false, value: null}]
        source: null
  - id: d037cdff-7c24-4d49-a9d4-95dd81355c53
    name: projectile
    components:
      projectile:
        damage: 10
        gravity: false
        knockback: 100
        lifetime: 5
        speed: 20
  - id: 0067dba8-5898-4008-aa17-b9af5b569643
    name: rigid_body
    parent: cd613e30-d8f1-4adf-91b7-584a2265b1f5
    components:
      rigid_body:
        gravity: true
        mass: 1
        velocity: [0, 0, 0]
  - id: c9546b43-9f9d-4129-8a44-9ebe89d9bf02
    name: spawner
    components:
      spawner:
        count: 10
        prefab: null
        radius: 5
        rate: 0
  - id: 99901c04-7549-4bc3-94c5-6c9a9cc9af4e
    name: static_body
    parent: cd613e30-d8f1-4adf-91b7-584a2265b1f5
    components:
      static_body:
        walkable: true
  - id: a2a7ae1f-3ac7-452c-8df8-440407295e42
    name: toggle
    components:
      toggle:
        enabled: true
  - id: 2e47dc0e-959f-4a51-8cfe-5cd12d5db79b
    name: transform
    parent: cd613e30-d8f1-4adf-91b7-584a2265b1f5
    components:
      transform:
        position: [0, 0, 0]
        rotation: [0, 0, 0]
        scale: [1, 1, 1]
  - id: 8d103ed3-cc66-4e97-9773-308cdc6b13ab
    name: trigger
    components:
      trigger:
        action: "none"
        detects: "player"
        once: false
        solid: false
        tag: ""
        target: null
        text: ""
  - id: 00000000-0000-4000-8000-0000000000b1
    name: Level
    components:
      block: {shape: box, size: [1, 1, 1], cut: false, hollow: 0, step: 0.2, sides: 24, thickness: 0.25, outline: [[-1, 1], [1, 1], [0, -1]]}
      terrain: {size: 64, spacing: 0.5}
      spline: {closed: false, straight: false, ground: false, align: upright, spacing: 2, turn: 0, profile: none, width: 0, height: 0, solid: true}
