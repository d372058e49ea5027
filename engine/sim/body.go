package sim

import (
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/engine/sim/internal/collide"
	"github.com/diorama-editor/diorama/engine/sim/internal/vec"
)

// Kind is what a simulated entity is.
type Kind uint8

// The kinds. Static bodies and triggers have no [Body] and no tier.
const (
	KindCharacter Kind = iota
	KindRigid
	KindItem
	KindProjectile
	KindContainer
	KindHarvestable
	KindArea
	KindStatic
	KindTrigger
	kindCount

	bodyKinds = KindStatic
)

func (k Kind) String() string {
	return [...]string{"character", "rigid body", "dropped item", "projectile", "container", "harvestable", "area effect", "static body", "trigger"}[k]
}

// Kinds is a set of kinds.
type Kinds uint16

// AllKinds matches every kind.
const AllKinds Kinds = 1<<kindCount - 1

// KindsOf returns the set of the given kinds.
func KindsOf(kinds ...Kind) (set Kinds) {
	for _, k := range kinds {
		set |= 1 << k
	}
	return set
}

// Tier is how much of an entity is simulated.
type Tier uint8

// The tiers, by distance from the player.
const (
	Active     Tier = iota // everything
	Background             // position only, ten times a second
	Hibernated             // nothing
	tierCount
)

func (t Tier) String() string { return [...]string{"active", "background", "hibernated"}[t] }

// Flags are the yes-or-no facts of a body.
type Flags uint16

// The flags.
const (
	FlagPlayer   Flags = 1 << iota
	FlagDead           // a character at no health
	FlagSolid          // it pushes other moving bodies and is pushed
	FlagMoves          // the simulation, not its transform, decides where it is
	FlagGravity        // it falls
	FlagGrounded       // it stands on something

	flagKnocked  // it has a knockback
	flagArea     // it has an area effect
	flagRestless // it must be checked against the level although it is not moving
	flagMoved    // its transform is out of date
	flagPosed    // its animator or stamina is out of date
	flagCrowded  // it touched another body when it last looked
	flagRigid    // a character whose rigid_body shows its velocity
	flagNested   // it has a parent
	flagCarried  // an ancestor moves
)

// Body is the hot record of a simulated entity: one cache line. In play it
// alone owns the entity's position, and the transform is written from it.
type Body struct {
	// Position is the centre of its box, relative to [Sim.Origin]; Previous is
	// where it was a tick ago.
	Position, Previous mgl32.Vec3
	Velocity           mgl32.Vec3
	// Half is half the box's size. A character is a cylinder of radius Half[0].
	Half         mgl32.Vec3
	Yaw          float32 // radians about Y from +Z
	Data         uint32  // its index in [Sim.OfKind] and in its kind's data
	Layers, Mask uint16
	Flags        Flags
	Kind         Kind
	Tier         Tier
}

// A Body of any other size than 64 bytes does not compile.
var _ [64]byte = [unsafe.Sizeof(Body{})]byte{}

func (b *Body) at() vec.V { return vec.Of(b.Position) }
func (b *Body) feet() vec.V {
	return vec.V{X: b.Position[0], Y: b.Position[1] - b.Half[1], Z: b.Position[2]}
}

func (b *Body) filter() collide.Filter { return collide.Filter{Layers: b.Layers, Mask: b.Mask} }

// radius is that of a circle round the body's footprint.
func (b *Body) radius() float32 {
	if b.Kind == KindCharacter {
		return b.Half[0]
	}
	return vec.Of(b.Half).FlatLen()
}

func (b *Body) footprint() collide.Footprint {
	if b.Kind == KindCharacter {
		return collide.Circle(b.Position[0], b.Position[2], b.Half[0])
	}
	heading := vec.Heading(b.Yaw)
	return collide.Footprint{X: b.Position[0], Z: b.Position[2], HalfX: b.Half[0], HalfZ: b.Half[2], Cos: heading.Z, Sin: heading.X}
}

func (b *Body) set(flags Flags, on bool) {
	if b.Flags &^= flags; on {
		b.Flags |= flags
	}
}
