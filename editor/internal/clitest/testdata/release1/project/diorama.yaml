diorama: 1

# Declare your game's own components here, and the editor, check and merge know them:
#
# components:
#   door:
#     doc: Opens when the player comes near.
#     fields:
#       speed: {type: float, default: 2, min: 0, unit: m/s}
#       locked: bool
#       key: entity
components:
  door:
    fields:
      speed: {type: float, default: 2}
  terrain: # a name that a later Diorama uses itself
    fields:
      kind: {type: enum, options: [grass, sand]}
items:
  - {name: coin, stack: 500}
