package humanoid

import "slices"

// Role is a part of a humanoid that one bone plays.
type Role uint8

// The roles of the trunk and of the left side. [Role.On] gives those of the right.
const (
	Hips Role = iota
	Spine
	Chest
	Neck
	Head

	Shoulder
	UpperArm
	LowerArm
	Hand
	UpperLeg
	LowerLeg
	Foot
	Toes
	// Each finger has three roles, from the palm outward.
	Thumb
	Index  = Thumb + 3
	Middle = Index + 3
	Ring   = Middle + 3
	Little = Ring + 3

	perSide = Little + 3 - Shoulder
	// RoleCount is one more than the last role.
	RoleCount = Shoulder + 2*perSide
)

// Side is the figure's own left or right.
type Side uint8

// The sides.
const (
	Left Side = iota
	Right
)

// Sides lists both.
var Sides = [2]Side{Left, Right}

// sign is the direction of a side along the body's X.
func (s Side) sign() float64 { return 1 - 2*float64(s) }

// On returns the same role on a side. A role of the trunk has no sides.
func (r Role) On(side Side) Role {
	if r < Shoulder {
		return r
	}
	return Shoulder + (r-Shoulder)%perSide + Role(side)*perSide
}

// Side returns the side of a limb's role, and Left for the trunk.
func (r Role) Side() Side {
	if r >= Shoulder+perSide {
		return Right
	}
	return Left
}

// IsFinger reports whether the role is part of a finger or thumb.
func (r Role) IsFinger() bool { return r.On(Left) >= Thumb }

// parent returns the role that r hangs from in a rig that has every role. That of Hips is Hips.
func (r Role) parent() Role {
	switch part := r.On(Left); {
	case part == Hips, part == UpperLeg:
		return Hips
	case part == Shoulder:
		return Chest
	case part >= Thumb && (part-Thumb)%3 == 0:
		return Hand.On(r.Side())
	}
	return r - 1
}

var roleNames = func() []string {
	names := []string{"hips", "spine", "chest", "neck", "head"}
	for _, side := range []string{"left_", "right_"} {
		for _, part := range []string{"shoulder", "upper_arm", "lower_arm", "hand", "upper_leg", "lower_leg", "foot", "toes"} {
			names = append(names, side+part)
		}
		for _, finger := range []string{"thumb", "index", "middle", "ring", "little"} {
			names = append(names, side+finger+"_1", side+finger+"_2", side+finger+"_3")
		}
	}
	return names
}()

// String returns the name that bone maps and masks use, such as "left_upper_arm".
func (r Role) String() string { return roleNames[r] }

// ParseRole returns the role with a name.
func ParseRole(name string) (Role, bool) {
	i := slices.Index(roleNames, name)
	return Role(max(i, 0)), i >= 0
}
