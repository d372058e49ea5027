package modeltest

// commands is what users and their colleagues do to the project. To add a
// command, add a line. One that is refused must change nothing, so a line need
// not always make sense. These words are replaced:
//
//	{entity}    the id of an entity or a prefab member
//	{has:NAME}  the id of one with that component, if there is one
//	{n}         a whole number from 1 to 9
//	{new}       a name that nothing has yet
//	{material}  the path of a material; likewise {prefab} and {model}
//
// One or two entities are selected first. Commands that are parted by "; " run in turn.
var commands = []string{
	"create cube {new}", "create light {new}", "create {prefab} {new}", "create {model} {new}",
	"duplicate", "delete", "group {new}", "ungroup", "parent {entity}", "parent --none", "reorder first", "reorder down",
	"copy; paste", "cut; paste",
	"move {n} 0 0", "set transform.position.y {n}", "set transform.scale.x {n}", "reset transform", "set name {new}",
	"add light", "remove light", "add light; set light.intensity {n}", "add light; set light.range {n}", "remove mesh",
	"rotate y {n}0", "scale {n}", "array 2 {n} 0 0", "replace {model}",
	"align x min", "snap-to-grid", "drop", "scatter 2 {n} 0 0 0 --seed {n}", "hide", "show --all", "lock", "unlock --all",
	"copy-component transform; select {entity}; paste-component",
	"set grid.height {n}", "set scene.name {new}",
	"add door", "add door; set door.speed {n}", "remove door",

	"make-prefab prefabs/{new}", "revert", "unpack-prefab",
	"set transform.position.z {n}; apply", "add light; set light.intensity {n}; apply", "set name {new}; apply", "apply",

	"set-material {material} roughness 0.{n}", "set-material {material} roughness 0.{n}", "set-material {material} metallic 0.{n}",
	"apply-asset {material}", "add material; save-material materials/{new}.material.yaml",
	"import-setting {model} scale {n}", "import-setting {model} up_axis z",
	"create models/rock.glb {new}; unpack-model", "select {has:animator}; hide-node Cape", "select {has:model}; show-node",
	"relink {material} {material}", "update-asset-paths",

	"create block {new}", "select {has:block}; push top 0.{n}", "select {has:block}; hollow 0.1", "select {has:block}; set block.shape arch",
	"select {has:block}; face-material top {material}", "create block {new}; select {has:block} {has:block}; carve",

	"create block-stairs {new}; stairwell",

	"create terrain {new}", "select {has:terrain}; sculpt raise {n} {n} 1.5 {n}", "select {has:terrain}; sculpt raise {n} -1 1.5 {n}",
	"select {has:terrain}; sculpt flatten {n} {n} 2 0", "select {has:terrain}; paint 2 {n} {n} 1.5 0.{n}",
	"select {has:terrain}; plant {prefab} {n} {n} 1 0.{n}", "select {has:terrain}; copy-tiles",

	"spline 0 0 0 {n} 0 {n}", "select {has:spline}; spline-point add {n} 0 {n}", "select {has:spline}; spline-point move 1 {n} 0 0",
	"select {has:spline}; spline-point delete 1", "select {has:spline}; spline-reverse", "select {has:spline}; spline-close",
	"select {has:spline}; set spline.spacing {n}; set spline.repeat {prefab}", "select {has:spline}; spline-unpack",

	"select {has:animator}; preview clip Idle; clip event {new} 0.{n}", "select {has:animator}; preview clip Idle; clip cut {new} 0 0.{n}",
	"select {has:animator}; preview clip Walk; clip loop off", "select {has:animator}; preview clip Walk; clip reset",
	"select {has:animator}; preview clip Walk; use-clip",
	"select {has:animator}; preview; bone-map head Cape", "select {has:animator}; preview; bone-map head --none", "select {has:animator}; preview; bone-map --reset",

	"project-set items.potion.price {n}", "project-set items.{new} {price: {n}}", "name-layer {n} {new}",
	"project-remove components.door", "project-set components.door " + doorDeclaration, "project-set components.{new}.fields.size float",

	"key transform.position {n}", "key transform.rotation.y 0.{n} {n}", "add light; key light.intensity {n}", "key event {n} {new}",
	"keyframes select all; keyframes move 0.{n}", "keyframes select 0 {n}; keyframes scale 2", "keyframes select {n} 9; keyframes delete",
	"keyframes select all; keyframes flow", "keyframes select all; keyframes copy; keyframes paste {n}", "track remove 0", "track target 0 {entity}",
	"timeline time {n}", "timeline record on; timeline time {n}; move {n} 0 0; timeline record off", "timeline stop",

	"create player {new}", "hinge left", "create trigger {new}", "select {has:timeline}; add-trigger near", "select {has:timeline}; add-trigger ride",

	"resolve ours", "resolve theirs", "resolve theirs 1", "resolve base 1", "resolve current 1",
}

// formats reads the facts of a kind of file, by the ending of its name. Give a new
// kind one fact for each thing that merges apart from the others. A file of any
// other kind is a single fact.
var formats = map[string]func(r *reader, content []byte) (facts, error){
	".scene.yaml":    (*reader).scene,
	".material.yaml": (*reader).yaml,
	".tile":          (*reader).tile,
	".meta":          (*reader).meta,
	"diorama.yaml":   (*reader).yaml,
}

const doorDeclaration = "{fields: {speed: float, locked: bool}}"

// startingFiles is the project as every run finds it. $N stands for an id.
var startingFiles = map[string]string{
	"diorama.yaml":                "diorama: 1\n# The game's own.\ncomponents:\n  door: " + doorDeclaration + "\nitems:\n  potion: {price: 10}\n",
	"materials/oak.material.yaml": "diorama: 1\nroughness: 0.05 # waxed\n",
	"materials/ash.material.yaml": "diorama: 1\nmetallic: 0.05\n",
	"prefabs/lamp.scene.yaml": `diorama: 1
entities:
  - id: $1
    name: Post
    components:
      mesh:
        primitive: cylinder
  # The light itself.
  - id: $2
    name: Bulb
    parent: $1
    components:
      light:
        intensity: 10
`,
	"main.scene.yaml": `diorama: 1
entities:
  - id: $3
    name: Gate # the way in
    components:
      mesh:
        primitive: cube
      door:
        speed: 10
  - id: $4
    name: Lamp
    components:
      prefab:
        source: prefabs/lamp.scene.yaml
  - id: $7
    name: Hill
    components:
      terrain: {size: 32}
  - id: $8
    name: Hero
    components:
      model: {asset: models/hero.glb}
      animator: {clip: Idle}
`,
	"yard.scene.yaml": `diorama: 1
entities:
  - id: $5
    name: Lamp
    components:
      prefab:
        source: prefabs/lamp.scene.yaml
  - id: $6
    name: Well
`,
}

// tabs are the scenes that users open. The first is always open.
var tabs = []string{"main.scene.yaml", "yard.scene.yaml", "lamp.scene.yaml"}
