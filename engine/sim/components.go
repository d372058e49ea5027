package sim

import (
	"errors"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
)

// Collider gives an entity a solid shape. On an entity with no body of its own it makes
// a static body, which pushes and carries the others when its transform is changed.
type Collider struct {
	Shape   string     `enum:"box,mesh" doc:"mesh uses the drawn triangles, for doorways, stairs and terrain. Only static bodies can use it."`
	Size    mgl64.Vec3 `unit:"m" min:"0" doc:"The box before the entity's scale. A zero side is fitted to the mesh, or 1 m without one."`
	Center  mgl64.Vec3 `unit:"m" doc:"The box's offset: from the mesh's centre along a fitted side, else from the entity's origin."`
	Trigger bool       `doc:"Bodies pass through, and only events are fired."`
	Layers  int        `min:"0" max:"65535" doc:"The layers that it is on, as a sum of 1, 2, 4, 8 and so on."`
	Mask    int        `min:"0" max:"65535" doc:"The layers that it meets. Two colliders meet when each one's mask has a layer of the other."`
}

// StaticBody makes an entity solid and still, with or without a [Collider].
type StaticBody struct {
	Walkable bool `doc:"Whether paths may lead over its top."`
}

// Character is the player or an NPC. It faces its +Z, as glTF models do.
type Character struct {
	Kind     string  `enum:"npc,player" doc:"The player is steered by input and an NPC by its behavior."`
	Speed    float64 `unit:"m/s" min:"0" max:"1000" doc:"Walking speed."`
	Health   float64 `min:"0" doc:"It dies at 0."`
	Stamina  float64 `min:"0" doc:"Spent by sprinting and fleeing, and regained otherwise."`
	Faction  string  `doc:"Guards and attackers fight other factions. An NPC with none is left alone; the player's is player unless set."`
	Priority int     `min:"0" max:"3" doc:"Each level makes it look around and plan twice as often."`
	Armor    float64 `min:"0" doc:"Damage is multiplied by 100 / (100 + armor)."`
	Mass     float64 `unit:"kg" min:"0" doc:"Heavier characters are knocked back less."`

	Attack    string  `enum:"melee,projectile" doc:"How it attacks."`
	Damage    float64 `min:"0" doc:"Damage of one hit, before armor."`
	Reach     float64 `unit:"m" min:"0" max:"200" doc:"The widest gap over which it attacks. 0 means 1 m for melee and 10 m for projectiles."`
	Cooldown  float64 `unit:"s" min:"0" doc:"The time between attacks."`
	Knockback float64 `unit:"N·s" min:"0" doc:"The push of one hit. Divided by the victim's mass, it gives a speed."`

	IdleClip   string `hint:"clip" doc:"Played while standing. Empty picks a clip named like idle."`
	WalkClip   string `hint:"clip" doc:"Played while moving. Empty picks a clip named like walk."`
	RunClip    string `hint:"clip" doc:"Played while sprinting or fleeing. Empty picks a clip named like run."`
	AttackClip string `hint:"clip" doc:"Played once for each attack. Empty picks a clip named like attack."`
	DeathClip  string `hint:"clip" doc:"Played once on dying. Empty picks a clip named like death."`

	JumpHeight float64 `unit:"m" min:"0" max:"100" doc:"How high the player jumps. At 0 it does not, and Space attacks."`
	JumpClip   string  `hint:"clip" doc:"Played once for each jump. Empty picks a clip named like jump."`
}

// Behavior steers an NPC.
type Behavior struct {
	Type      string      `enum:"idle,wander,chase,patrol,flee,follow,guard,attack" doc:"What it does."`
	Target    uuid.UUID   `doc:"Whom to chase, flee, follow or attack; the post to guard; or a patrol's spline or the parent of its waypoints. Without one, chase, flee and follow use the player."`
	Radius    float64     `unit:"m" min:"0" max:"10000" doc:"How far it wanders from home, or a guard strays from its post."`
	Distance  float64     `unit:"m" min:"0" max:"10000" doc:"The distance that a follower keeps."`
	Sight     float64     `unit:"m" min:"0" max:"200" doc:"How far it sees enemies and calls allies, and the distance at which one that flees is safe."`
	Pause     float64     `unit:"s" min:"0" doc:"How long it rests between walks and at waypoints."`
	Waypoints []uuid.UUID `doc:"The entities that a patrol visits, in order."`
}

// Trigger acts when a character enters or leaves its box, or the player uses it.
type Trigger struct {
	Tag     string    `doc:"Passed to a game's code with each event."`
	Solid   bool      `doc:"A solid trigger blocks the way and fires when touched."`
	Detects string    `enum:"player,characters,bodies" doc:"Who sets it off. bodies adds rigid bodies to characters."`
	Action  string    `enum:"none,enable,disable,teleport,play,reverse,stop,restart,alternate" doc:"What entering does: switch the target on or off, move the visitor to it, or run its timeline or clip. play and reverse go on from wherever that is, and alternate takes turns at those two."`
	Target  uuid.UUID `doc:"The entity that the actions use. Without one, the trigger runs its own timeline or clip, or a descendant's."`
	Text    string    `doc:"Shown to the player on entering."`
	Once    bool      `doc:"Fires for the first visit, and the first use, only."`

	ExitAction string  `enum:"none,enable,disable,teleport,play,reverse,stop,restart,alternate" doc:"What happens when the last visitor leaves."`
	ExitDelay  float64 `unit:"s" min:"0" doc:"How long the exit_action waits. It is called off when somebody enters meanwhile."`
	UseAction  string  `enum:"none,enable,disable,teleport,play,reverse,stop,restart,alternate" doc:"What happens when the player is at it and presses Use."`
	Prompt     string  `doc:"What the player is offered for a use_action. Empty gives Use and the entity's name."`
	Clip       string  `doc:"A clip of the target's model for the actions to run, once through. Empty runs the target's timeline, else its animator's clip."`
}

// Toggle lets an entity begin play switched off.
type Toggle struct {
	Enabled bool `doc:"While off, the entity and its descendants are not drawn, solid or simulated."`
}

// DroppedItem lies in the world until the player walks over it.
type DroppedItem struct {
	Item  string `hint:"item" doc:"An item declared in diorama.yaml."`
	Count int    `min:"1" max:"1000000" doc:"How many."`
}

// Projectile flies along its +Z until it hits something.
type Projectile struct {
	Speed     float64 `unit:"m/s" min:"0" max:"1000" doc:"Speed at launch."`
	Damage    float64 `min:"0" doc:"Damage to the character that it hits."`
	Knockback float64 `unit:"N·s" min:"0" doc:"The push that it gives."`
	Lifetime  float64 `unit:"s" min:"0" doc:"It vanishes after this long."`
	Gravity   bool    `doc:"Whether it falls."`
}

// Container can be looted. Its contents are the entity's [Inventory].
type Container struct {
	Lock int `min:"0" doc:"Opening it takes an item whose key level is at least this."`
}

// Merchant sells the contents of the entity's [Inventory].
type Merchant struct {
	Markup float64 `min:"0" max:"1000" doc:"Multiplies each item's price."`
}

// Harvestable gives items and grows back.
type Harvestable struct {
	Item    string  `hint:"item" doc:"An item declared in diorama.yaml."`
	Yield   int     `min:"1" max:"1000000" doc:"How many one harvest gives."`
	Respawn float64 `unit:"s" min:"0" doc:"The time until it is back. 0 means never."`
}

// AreaEffect hurts or heals the characters near it.
type AreaEffect struct {
	Radius   float64 `unit:"m" min:"0" max:"1000" doc:"How far it reaches."`
	Damage   float64 `doc:"Damage of each pulse. A negative value heals."`
	Interval float64 `unit:"s" min:"0" doc:"The time between pulses."`
	Lifetime float64 `unit:"s" min:"0" doc:"It vanishes after this long. 0 means never."`
}

// Inventory is what an entity holds when play begins. The running one is a [Bag].
type Inventory struct {
	Slots   int         `min:"0" max:"1024" doc:"How many stacks fit."`
	Items   []ItemCount `doc:"The contents, in slot order."`
	Tracked bool        `doc:"Whether the contents count in the world's totals."`
}

// ItemCount is some of one item.
type ItemCount struct {
	Item  string `hint:"item" doc:"An item declared in diorama.yaml."`
	Count int    `min:"1" max:"1000000" default:"1" doc:"How many."`
}

// Spawner makes copies of a prefab in play.
type Spawner struct {
	Prefab assets.Ref `asset:"scene" doc:"The scene to copy."`
	Count  int        `min:"0" doc:"How many copies it makes."`
	Radius float64    `unit:"m" min:"0" max:"100000" doc:"The copies are spread evenly over a disc of this radius."`
	Rate   float64    `unit:"1/s" min:"0" doc:"Copies a second. 0 makes them all at once."`
}

// Settings tunes the simulation of one scene.
type Settings struct {
	Seed             int     `doc:"The same scene, seed and input give the same run."`
	ActiveRadius     float64 `unit:"m" min:"0" doc:"Within this distance of the player everything is simulated."`
	BackgroundRadius float64 `unit:"m" min:"0" doc:"Out to this distance only positions move, ten times a second. Beyond it nothing does."`
	Gravity          float64 `unit:"m/s²" min:"0" max:"1000" doc:"Downward acceleration."`
	StepHeight       float64 `unit:"m" min:"0" max:"100" doc:"The highest ledge that characters climb."`
	MaxSlope         float64 `unit:"deg" min:"0" max:"80" doc:"The steepest slope that characters climb."`
	NavCell          float64 `unit:"m" min:"0.05" max:"4" doc:"The side of a cell of the navigation grid."`
	NavRadius        float64 `unit:"m" min:"0" max:"10" doc:"How far paths keep from walls."`
	NavHeight        float64 `unit:"m" min:"0.1" max:"100" doc:"The headroom that paths need."`
	Currency         string  `hint:"item" doc:"The item that merchants take as payment."`
	MaxSpawned       int     `min:"0" max:"4000000" doc:"Spawners stop when this many of their entities exist."`
	View             string  `enum:"follow,first_person" doc:"Whether the player is seen from behind, or the game through the player's eyes."`
}

func defaultCollider() Collider { return Collider{Shape: "box", Layers: 1, Mask: 0xffff} }

func defaultCharacter() Character {
	return Character{
		Kind: "npc", Speed: 3, Health: 100, Stamina: 100, Mass: 70,
		Attack: "melee", Damage: 10, Cooldown: 0.8, Knockback: 250,
	}
}

func defaultBehavior() Behavior {
	return Behavior{Type: "idle", Radius: 8, Distance: 3, Sight: 10, Pause: 1}
}

const defaultSlots = 12

// Register adds the simulation's components and its setting to a registry.
func Register(r *engine.Registry) error {
	return errors.Join(
		engine.Register(r, "collider", defaultCollider(), "Gives the entity a solid shape in play."),
		engine.Register(r, "static_body", StaticBody{Walkable: true}, "Makes the entity solid and still. A collider alone does too."),
		engine.Register(r, "character", defaultCharacter(), "The player or an NPC. It faces its +Z."),
		engine.Register(r, "behavior", defaultBehavior(), "Steers an NPC in play."),
		engine.Register(r, "trigger", Trigger{Detects: "player", Action: "none", ExitAction: "none", UseAction: "none"}, "Acts when a character enters or leaves the entity's box, or the player uses it."),
		engine.Register(r, "toggle", Toggle{Enabled: true}, "Lets the entity begin play switched off, for a trigger to switch on."),
		engine.Register(r, "dropped_item", DroppedItem{Count: 1}, "An item that the player picks up by walking over it."),
		engine.Register(r, "projectile", Projectile{Speed: 20, Damage: 10, Knockback: 100, Lifetime: 5}, "Flies along its +Z until it hits something."),
		engine.Register(r, "container", Container{}, "Lets the player loot the entity's inventory."),
		engine.Register(r, "merchant", Merchant{Markup: 1}, "Sells the contents of the entity's inventory."),
		engine.Register(r, "harvestable", Harvestable{Yield: 1, Respawn: 10}, "Gives the player items and grows back."),
		engine.Register(r, "area_effect", AreaEffect{Radius: 2, Damage: 5, Interval: 0.5}, "Hurts or heals the characters near it."),
		engine.Register(r, "inventory", Inventory{Slots: defaultSlots}, "What a character, container or merchant holds."),
		engine.Register(r, "spawner", Spawner{Count: 10, Radius: 5}, "Makes a crowd from a prefab in play."),
		engine.RegisterSetting(r, "simulation", Settings{
			Seed: 1, ActiveRadius: 100, BackgroundRadius: 250, Gravity: 9.81, StepHeight: 0.55, MaxSlope: 50,
			NavCell: 0.5, NavRadius: 0.5, NavHeight: 1.8, Currency: "coin", MaxSpawned: 1_000_000, View: "follow",
		}, "How the scene is simulated in play."),
	)
}
