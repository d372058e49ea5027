package rigtest

import (
	"fmt"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
)

// Convention is one of the ways that tools build a humanoid.
type Convention struct {
	Name  string
	Style Style
	bones func(f *Figure)
}

// Figure returns the convention's skeleton in a T pose.
func (c Convention) Figure() *Figure {
	f := &Figure{Style: c.Style}
	c.bones(f)
	return f
}

// The conventions, with the names, helper bones, units, bone axes and rest poses that their tools give.
var (
	Mixamo = Convention{"mixamo", Style{Unit: 0.01, ZUp: true, Along: mgl64.Vec3{0, 1, 0}}, mixamo}
	Unreal = Convention{"unreal", Style{Unit: 0.01, ZUp: true, Along: mgl64.Vec3{1, 0, 0}, MirrorRight: true, ArmsDown: 50, ElbowsBent: 35, LegsApart: 5}, unreal}
	Unity  = Convention{"unity", Style{Along: mgl64.Vec3{-1, 0, 0}, Roll: 90}, unity}
	VRM    = Convention{"vrm", Style{Yaw: 180}, vrm}
	Rigify = Convention{"rigify", Style{Along: mgl64.Vec3{0, 1, 0}, Roll: 37, ArmsDown: 28, ElbowsBent: 12}, rigify}
	Biped  = Convention{"biped", Style{Unit: 0.0254, ZUp: true, Yaw: 90, Along: mgl64.Vec3{1, 0, 0}, ArmsDown: 70}, biped}
	CMU    = Convention{"cmu", Style{Unit: 0.056, LegsApart: 20, FeetFollow: true}, cmu}
	KayKit = Convention{"kaykit", Style{Along: mgl64.Vec3{0, 1, 0}, Roll: -90}, kayKit}

	Conventions = []Convention{Mixamo, Unreal, Unity, VRM, Rigify, Biped, CMU, KayKit}
)

type vec = mgl64.Vec3

// side spells one half of the body.
type side struct {
	x                   float64
	role, word, initial string
}

var sides = [2]side{{1, "left_", "Left", "L"}, {-1, "right_", "Right", "R"}}

func (s side) at(x, y, z float64) vec { return vec{s.x * x, y, z} }

var fingerRoles = [5]string{"thumb", "index", "middle", "ring", "little"}

// fingers adds five fingers of three bones to a hand. palm, when set, adds a bone between the hand and a finger.
func (f *Figure) fingers(s side, hand int, name func(finger, joint int) string, palm func(finger int, at vec) int, tips bool) {
	wrist := f.Bones[hand].At
	for finger, role := range fingerRoles {
		at, step := wrist.Add(s.at(0.095-0.006*float64((finger-2)*(finger-2)), 0, 0.048-0.022*float64(finger))), s.at(0.03, 0, 0)
		parent := hand
		if finger == 0 {
			at, step = wrist.Add(s.at(0.025, -0.012, 0.025)), s.at(0.026, -0.012, 0.018)
		} else if palm != nil {
			parent = palm(finger, wrist.Add(at.Sub(wrist).Mul(0.3)))
		}
		for joint := 1; joint <= 3; joint++ {
			parent, at = f.add(name(finger, joint), parent, at, fmt.Sprint(s.role, role, "_", joint)), at.Add(step)
		}
		if tips {
			f.control(name(finger, 4), parent, at)
		}
	}
}

func mixamo(f *Figure) {
	const prefix = "mixamorig:"
	hips := f.add(prefix+"Hips", -1, vec{0, 1.04, 0.015}, "hips")
	spine := f.add(prefix+"Spine", hips, vec{0, 1.14, 0.003}, "spine")
	chest := f.add(prefix+"Spine2", f.add(prefix+"Spine1", spine, vec{0, 1.24, -0.01}, ""), vec{0, 1.34, -0.024}, "chest")
	head := f.add(prefix+"Head", f.add(prefix+"Neck", chest, vec{0, 1.5, -0.032}, "neck"), vec{0, 1.6, -0.005}, "head")
	f.control(prefix+"HeadTop_End", head, vec{0, 1.81, 0.02})
	for _, s := range sides {
		name := prefix + s.word
		arm := f.add(name+"Arm", f.add(name+"Shoulder", chest, s.at(0.046, 1.445, -0.033), s.role+"shoulder"), s.at(0.152, 1.44, -0.055), s.role+"upper_arm")
		hand := f.add(name+"Hand", f.add(name+"ForeArm", arm, s.at(0.43, 1.44, -0.055), s.role+"lower_arm"), s.at(0.713, 1.44, -0.055), s.role+"hand")
		f.fingers(s, hand, func(finger, joint int) string {
			return fmt.Sprint(name, "Hand", []string{"Thumb", "Index", "Middle", "Ring", "Pinky"}[finger], joint)
		}, nil, true)
		shin := f.add(name+"Leg", f.add(name+"UpLeg", hips, s.at(0.082, 0.975, 0), s.role+"upper_leg"), s.at(0.082, 0.531, 0.003), s.role+"lower_leg")
		toes := f.add(name+"ToeBase", f.add(name+"Foot", shin, s.at(0.082, 0.087, -0.027), s.role+"foot"), s.at(0.082, 0.002, 0.08), s.role+"toes")
		f.control(name+"Toe_End", toes, s.at(0.082, 0.002, 0.17))
	}
}

func unreal(f *Figure) {
	root := f.control("root", -1, vec{})
	pelvis := f.add("pelvis", root, vec{0, 0.96, 0.023}, "hips")
	chest := pelvis
	for i, at := range []vec{{0, 0.995, 0.021}, {0, 1.06, 0.033}, {0, 1.135, 0.04}, {0, 1.22, 0.033}, {0, 1.41, 0.005}} {
		chest = f.add(fmt.Sprint("spine_0", i+1), chest, at, map[int]string{0: "spine", 4: "chest"}[i])
	}
	f.add("head", f.add("neck_02", f.add("neck_01", chest, vec{0, 1.53, -0.016}, "neck"), vec{0, 1.58, -0.003}, ""), vec{0, 1.626, 0.007}, "head")
	feet, hands := f.control("ik_foot_root", root, vec{}), f.control("ik_hand_root", root, vec{})
	for _, s := range sides {
		end := "_" + strings.ToLower(s.initial)
		twists := func(name string, bone int, to vec) {
			for i, share := range []float64{1.0 / 3, 2.0 / 3} {
				f.add(fmt.Sprint(name, "_twist_0", i+1, end), bone, f.Bones[bone].At.Add(to.Sub(f.Bones[bone].At).Mul(share)), "")
			}
		}
		elbow, wrist, knee, ankle := s.at(0.468, 1.436, -0.026), s.at(0.74, 1.436, -0.026), s.at(0.1, 0.503, 0.025), s.at(0.1, 0.082, -0.01)
		arm := f.add("upperarm"+end, f.add("clavicle"+end, chest, s.at(0.014, 1.463, -0.017), s.role+"shoulder"), s.at(0.19, 1.436, -0.026), s.role+"upper_arm")
		twists("upperarm", arm, elbow)
		forearm := f.add("lowerarm"+end, arm, elbow, s.role+"lower_arm")
		twists("lowerarm", forearm, wrist)
		hand, names := f.add("hand"+end, forearm, wrist, s.role+"hand"), []string{"thumb", "index", "middle", "ring", "pinky"}
		f.fingers(s, hand, func(finger, joint int) string { return fmt.Sprint(names[finger], "_0", joint, end) },
			func(finger int, at vec) int { return f.add(names[finger]+"_metacarpal"+end, hand, at, "") }, false)
		thigh := f.add("thigh"+end, pelvis, s.at(0.1, 0.935, 0.025), s.role+"upper_leg")
		twists("thigh", thigh, knee)
		calf := f.add("calf"+end, thigh, knee, s.role+"lower_leg")
		twists("calf", calf, ankle)
		f.add("ball"+end, f.add("foot"+end, calf, ankle, s.role+"foot"), s.at(0.115, 0.008, 0.14), s.role+"toes")
		f.control("ik_foot"+end, feet, ankle)
		f.control("ik_hand"+end, hands, wrist)
	}
}

// standard builds the skeleton that Unity and VRM share, under either's names.
func standard(f *Figure, root int, trunk func(string) string, limb func(side, string) string, finger func(side, string, int) string) (hips, head int) {
	hips = f.add(trunk("Hips"), root, vec{0, 0.93, 0}, "hips")
	chest := f.add(trunk("UpperChest"), f.add(trunk("Chest"), f.add(trunk("Spine"), hips, vec{0, 0.98, 0.012}, "spine"), vec{0, 1.09, 0.015}, ""), vec{0, 1.2, 0}, "chest")
	head = f.add(trunk("Head"), f.add(trunk("Neck"), chest, vec{0, 1.33, -0.035}, "neck"), vec{0, 1.405, -0.026}, "head")
	for _, s := range sides {
		add := func(name string, parent int, at vec, role string) int {
			return f.add(limb(s, name), parent, at, s.role+role)
		}
		arm := add("UpperArm", add("Shoulder", chest, s.at(0.022, 1.305, -0.026), "shoulder"), s.at(0.108, 1.293, -0.026), "upper_arm")
		hand := add("Hand", add("LowerArm", arm, s.at(0.328, 1.293, -0.026), "lower_arm"), s.at(0.543, 1.293, -0.025), "hand")
		f.fingers(s, hand, func(i, joint int) string {
			return finger(s, []string{"Thumb", "Index", "Middle", "Ring", "Little"}[i], joint)
		}, nil, false)
		shin := add("LowerLeg", add("UpperLeg", hips, s.at(0.077, 0.89, -0.004), "upper_leg"), s.at(0.077, 0.53, -0.011), "lower_leg")
		add("ToeBase", add("Foot", shin, s.at(0.077, 0.11, -0.036), "foot"), s.at(0.077, 0.045, 0.075), "toes")
	}
	return hips, head
}

func unity(f *Figure) {
	standard(f, f.control("Skeleton", -1, vec{}), func(name string) string { return name },
		func(s side, name string) string { return s.word + "_" + strings.Replace(name, "ToeBase", "Toes", 1) },
		func(s side, name string, joint int) string {
			return s.word + "_" + name + []string{"Proximal", "Intermediate", "Distal"}[joint-1]
		})
}

func vrm(f *Figure) {
	hips, head := standard(f, f.control("Root", -1, vec{}), func(name string) string { return "J_Bip_C_" + name },
		func(s side, name string) string { return "J_Bip_" + s.initial + "_" + name },
		func(s side, name string, joint int) string { return fmt.Sprint("J_Bip_", s.initial, "_", name, joint) })
	for _, s := range sides {
		f.add("J_Adj_"+s.initial+"_FaceEye", head, s.at(0.015, 1.46, 0), "")
		hair, skirt := head, hips
		for i := range 4 {
			hair = f.add(fmt.Sprint("J_Sec_", s.initial, "_Hair1_0", i), hair, s.at(0.1+0.03*float64(i), 1.55-0.2*float64(i), -0.08), "")
			skirt = f.add(fmt.Sprint("J_Sec_", s.initial, "_SkirtSide", i), skirt, s.at(0.13+0.03*float64(i), 0.92-0.13*float64(i), 0), "")
		}
	}
}

// rigify is a generated rig exported whole: the limbs that deform hang from ORG bones, which hang from controls.
func rigify(f *Figure) {
	root := f.control("root", -1, vec{})
	torso := f.control("torso", root, vec{0, 1.083, -0.02})
	f.control("hips", torso, vec{0, 1.16, -0.017})
	f.control("head", f.control("neck", f.control("chest", torso, vec{0, 1.29, -0.006}), vec{0, 1.658, -0.011}), vec{0, 1.781, 0.025})
	var org []int
	for i, deform, original := 0, root, torso; i < 7; i++ {
		at := []vec{{0, 1.01, -0.055}, {0, 1.157, -0.017}, {0, 1.293, 0}, {0, 1.466, -0.006}, {0, 1.658, -0.011}, {0, 1.72, 0.013}, {0, 1.781, 0.025}}[i]
		name := strings.TrimSuffix(fmt.Sprint("spine.00", i), ".000")
		deform = f.add("DEF-"+name, deform, at, map[int]string{0: "hips", 1: "spine", 3: "chest", 4: "neck", 6: "head"}[i])
		original = f.control("ORG-"+name, original, at)
		org = append(org, original)
	}
	for _, s := range sides {
		end := "." + s.initial
		// segment adds a bone in two halves, and returns the second.
		segment := func(name string, parent int, from, to vec, role string) int {
			return f.add("DEF-"+name+end+".001", f.add("DEF-"+name+end, parent, from, s.role+role), from.Add(to).Mul(0.5), "")
		}
		collar, shoulder, elbow, wrist := s.at(0.018, 1.605, 0.068), s.at(0.195, 1.585, -0.027), s.at(0.483, 1.585, -0.027), s.at(0.746, 1.585, -0.027)
		f.add("DEF-shoulder"+end, org[3], collar, s.role+"shoulder")
		f.add("DEF-breast"+end, org[3], s.at(0.118, 1.46, -0.049), "")
		f.add("DEF-pelvis"+end, org[0], vec{0, 1.01, -0.055}, "")
		arm := segment("upper_arm", f.control("ORG-shoulder"+end, org[3], collar), shoulder, elbow, "upper_arm")
		hand := f.add("DEF-hand"+end, segment("forearm", arm, elbow, wrist, "lower_arm"), wrist, s.role+"hand")
		f.fingers(s, hand, func(finger, joint int) string {
			return fmt.Sprint("DEF-", []string{"thumb", "f_index", "f_middle", "f_ring", "f_pinky"}[finger], ".0", joint, end)
		}, func(finger int, at vec) int { return f.add(fmt.Sprint("DEF-palm.0", finger, end), hand, at, "") }, false)
		hip, knee, ankle := s.at(0.098, 1.072, -0.012), s.at(0.098, 0.537, 0.029), s.at(0.098, 0.085, -0.016)
		foot := f.add("DEF-foot"+end, segment("shin", segment("thigh", org[0], hip, knee, "upper_leg"), knee, ankle, "lower_leg"), ankle, s.role+"foot")
		f.add("DEF-toe"+end, foot, s.at(0.098, 0.017, 0.093), s.role+"toes")
		f.control("hand_ik"+end, root, wrist)
		f.control("foot_ik"+end, root, ankle)
		f.control("MCH-shin_ik"+end, f.control("thigh_ik"+end, torso, hip), knee)
	}
}

// biped has the triangle pelvis and neck: thighs under the spine, and clavicles under the neck.
func biped(f *Figure) {
	const prefix = "Bip01 "
	centre := f.control("Bip01", -1, vec{0, 0.95, 0})
	f.control(prefix+"Footsteps", centre, vec{})
	spine := f.add(prefix+"Spine", f.add(prefix+"Pelvis", centre, vec{0, 0.95, 0}, "hips"), vec{0, 1.05, 0}, "spine")
	chest := f.add(prefix+"Spine2", f.add(prefix+"Spine1", spine, vec{0, 1.2, 0}, ""), vec{0, 1.35, 0}, "chest")
	neck := f.add(prefix+"Neck", chest, vec{0, 1.52, -0.01}, "neck")
	f.control(prefix+"HeadNub", f.add(prefix+"Head", neck, vec{0, 1.6, 0}, "head"), vec{0, 1.82, 0})
	for _, s := range sides {
		name := prefix + s.initial + " "
		arm := f.add(name+"UpperArm", f.add(name+"Clavicle", neck, s.at(0.035, 1.49, 0), s.role+"shoulder"), s.at(0.19, 1.47, -0.02), s.role+"upper_arm")
		hand := f.add(name+"Hand", f.add(name+"Forearm", arm, s.at(0.47, 1.47, -0.02), s.role+"lower_arm"), s.at(0.73, 1.47, -0.02), s.role+"hand")
		f.add(name+"ForeTwist", arm, s.at(0.47, 1.47, -0.02), "")
		f.fingers(s, hand, func(finger, joint int) string {
			return fmt.Sprint(name, "Finger", finger, []string{"", "1", "2", "Nub"}[joint-1])
		}, nil, true)
		calf := f.add(name+"Calf", f.add(name+"Thigh", spine, s.at(0.1, 0.95, 0), s.role+"upper_leg"), s.at(0.1, 0.52, 0.01), s.role+"lower_leg")
		toes := f.add(name+"Toe0", f.add(name+"Foot", calf, s.at(0.1, 0.1, 0), s.role+"foot"), s.at(0.1, 0, 0.14), s.role+"toes")
		f.control(name+"Toe0Nub", toes, s.at(0.1, 0, 0.2))
	}
}

func cmu(f *Figure) {
	at := vec{0, 1, 0}
	hips := f.add("Hips", -1, at, "hips")
	chest := f.add("Spine1", f.add("Spine", f.add("LowerBack", hips, at, "spine"), vec{0, 1.11, -0.01}, ""), vec{0, 1.23, -0.013}, "chest")
	f.add("Head", f.add("Neck1", f.add("Neck", chest, vec{0, 1.23, -0.013}, "neck"), vec{0, 1.33, 0}, ""), vec{0, 1.43, -0.01}, "head")
	for _, s := range sides {
		arm := f.add(s.word+"Arm", f.add(s.word+"Shoulder", chest, vec{0, 1.23, -0.013}, s.role+"shoulder"), s.at(0.18, 1.3, -0.03), s.role+"upper_arm")
		hand := f.add(s.word+"Hand", f.add(s.word+"ForeArm", arm, s.at(0.47, 1.3, -0.03), s.role+"lower_arm"), s.at(0.665, 1.3, -0.03), s.role+"hand")
		f.add(s.initial+"Fingers", f.add(s.word+"FingerBase", hand, s.at(0.665, 1.3, -0.03), ""), s.at(0.7, 1.3, -0.03), "")
		f.add(s.initial+"Thumb", hand, s.at(0.665, 1.3, -0.03), "")
		thigh := f.add(s.word+"UpLeg", f.add(s.initial+"HipJoint", hips, at, ""), s.at(0.075, 0.9, 0.047), s.role+"upper_leg")
		foot := f.add(s.word+"Foot", f.add(s.word+"Leg", thigh, s.at(0.075, 0.49, 0.047), s.role+"lower_leg"), s.at(0.075, 0.07, 0.047), s.role+"foot")
		f.add(s.word+"ToeBase", foot, s.at(0.075, 0.044, 0.177), s.role+"toes")
	}
}

// kayKit has a cartoon's proportions: a large head and trunk on short, wide-set legs.
func kayKit(f *Figure) {
	root := f.control("root", -1, vec{})
	hips := f.add("hips", root, vec{0, 0.4, 0}, "hips")
	chest := f.add("chest", f.add("spine", hips, vec{0, 0.6, 0}, "spine"), vec{0, 0.97, 0}, "chest")
	f.add("head", chest, vec{0, 1.24, 0}, "head")
	for _, s := range sides {
		end := "." + strings.ToLower(s.initial)
		forearm := f.add("lowerarm"+end, f.add("upperarm"+end, chest, s.at(0.21, 1.1, 0), s.role+"upper_arm"), s.at(0.45, 1.1, -0.015), s.role+"lower_arm")
		f.control("handslot"+end, f.add("hand"+end, f.add("wrist"+end, forearm, s.at(0.71, 1.1, 0), s.role+"hand"), s.at(0.79, 1.1, 0), ""), s.at(0.88, 1.05, 0))
		shin := f.add("lowerleg"+end, f.add("upperleg"+end, hips, s.at(0.17, 0.52, 0), s.role+"upper_leg"), s.at(0.17, 0.29, 0.01), s.role+"lower_leg")
		f.add("toes"+end, f.add("foot"+end, shin, s.at(0.17, 0.145, -0.02), s.role+"foot"), s.at(0.17, 0.025, 0.1), s.role+"toes")
		f.control("kneeIK"+end, root, s.at(0.17, 0.29, 0.58))
		f.control("IK-foot"+end, f.control("control-heel-roll"+end, f.control("control-toe-roll"+end, root, s.at(0.17, 0.025, 0.25)), s.at(0.17, 0.025, -0.12)), s.at(0.17, 0.145, -0.02))
		f.control("handIK"+end, root, s.at(0.71, 1.1, 0))
	}
}
