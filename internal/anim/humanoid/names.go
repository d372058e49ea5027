package humanoid

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// part is what a bone's name says that it is. Some words, such as "leg", mean different bones in different rigs.
type part uint8

const (
	unknownPart part = iota
	hipsPart
	spinePart
	neckPart
	headPart
	clavicle
	shoulder
	upperArm
	lowerArm
	hand
	hip
	thigh
	leg
	shin
	foot
	toes
	thumb
	index
	middle
	ring
	little
	numberedFinger
	partCount
)

var partOf = func() map[string]part {
	parts := map[string]part{}
	for p, words := range map[part]string{
		hipsPart: "hips pelvis", spinePart: "spine chest torso abdomen waist back lowerback upperback thorax ribcage",
		neckPart: "neck lowerneck upperneck", headPart: "head",
		clavicle: "clavicle clav collar collarbone scapula", shoulder: "shoulder shldr",
		upperArm: "upperarm uparm armupper arm humerus bicep", lowerArm: "forearm lowerarm lowarm armlower elbow radius",
		hand: "hand wrist", hip: "hip", thigh: "thigh upleg upperleg legupper femur", leg: "leg",
		shin: "shin calf knee lowerleg lowleg leglower tibia", foot: "foot ankle", toes: "toe toes ball",
		thumb: "thumb", index: "index", middle: "middle mid", ring: "ring", little: "little pinky pinkie", numberedFinger: "finger",
	} {
		for word := range strings.FieldsSeq(words) {
			parts[word] = p
		}
	}
	return parts
}()

var (
	// controlWords mark the bones that steer a rig, or that help the one they are named after.
	controlWords = strings.Fields("ik fk pole target ctrl ctl control con mch org vis wgt tweak twist roll helper socket sec vb")
	// fillerWords say nothing about which bone it is.
	fillerWords = strings.Fields("def joint jnt bone bn bind bnd base bend proximal intermediate distal x c m jj sh")
	sideWords   = map[string]Side{"l": Left, "left": Left, "lf": Left, "r": Right, "right": Right, "rt": Right}
)

// label is a parsed bone name.
type label struct {
	part     part
	side     Side
	sided    bool
	deforms  bool // it is marked as one that moves the mesh, as Rigify's are
	prefixes int  // words before the part's that mean nothing to us
}

// words splits a name at separators, capitals and digits, and drops a namespace.
func words(name string) (list []string) {
	runes := []rune(name[strings.LastIndexAny(name, ":|")+1:])
	for start, i := 0, 1; start < len(runes); i++ {
		if i < len(runes) {
			before, here := runes[i-1], runes[i]
			capital := unicode.IsUpper(here) && (unicode.IsLower(before) || i+1 < len(runes) && unicode.IsLower(runes[i+1]))
			if unicode.IsDigit(before) && unicode.IsDigit(here) || unicode.IsLetter(before) && unicode.IsLetter(here) && !capital {
				continue
			}
		}
		if unicode.IsLetter(runes[start]) || unicode.IsDigit(runes[start]) {
			list = append(list, strings.ToLower(string(runes[start:i])))
		}
		start = i
	}
	return list
}

func parseName(name string) (l label) {
	var (
		core   []string
		number string
	)
	for _, word := range words(name) {
		side, sided := sideWords[word]
		switch {
		case slices.Contains(controlWords, word):
			return label{}
		case sided:
			l.side, l.sided = side, true
		case word[0] >= '0' && word[0] <= '9':
			number = word
		case slices.Contains(fillerWords, word):
			l.deforms = l.deforms || word == "def"
		case len(core) > 0 && (word == "finger" && partOf[core[len(core)-1]] >= thumb || word == "metacarpal" && core[len(core)-1] == "thumb"):
		default:
			core = append(core, word)
		}
	}
	// The part is named last, after whatever the character or the rig is called.
	for l.prefixes = 0; l.prefixes < len(core) && l.part == unknownPart; l.prefixes++ {
		l.read(strings.Join(core[l.prefixes:], ""))
	}
	switch {
	case l.part == hip && !l.sided:
		l.part = hipsPart
	case l.part == numberedFinger && number != "" && number[0] <= '4':
		l.part = thumb + part(number[0]-'0') // as 3ds Max counts them
	case l.sided != (l.part > headPart):
		l.part = unknownPart
	}
	return l
}

// read looks up a word, to which its side may be joined, as in "lfemur".
func (l *label) read(word string) {
	if l.part = partOf[word]; l.part != unknownPart || l.sided {
		return
	}
	for _, prefix := range []string{"left", "right", "l", "r"} {
		if rest, ok := strings.CutPrefix(word, prefix); ok && partOf[rest] > headPart {
			l.part, l.side, l.sided = partOf[rest], sideWords[prefix], true
			return
		}
	}
}

// named holds the nodes whose names say that they are each part, the likeliest first.
type named struct {
	labels []label
	nodes  [2][partCount][]int
}

func readNames(t *Tree) *named {
	n := &named{labels: make([]label, len(t.Model.Nodes))}
	marked := 0
	for i := range t.Model.Nodes {
		if t.Model.Nodes[i].Mesh != none && len(t.Model.Skins) > 0 {
			continue
		}
		if n.labels[i] = parseName(t.Model.Nodes[i].Name); n.labels[i].deforms && n.labels[i].part != unknownPart {
			marked++
		}
	}
	const limbBones = 8
	for i, l := range n.labels {
		if marked >= limbBones && !l.deforms {
			n.labels[i].part = unknownPart
		} else {
			n.nodes[l.side][l.part] = append(n.nodes[l.side][l.part], i)
		}
	}
	doubt := func(node int) int {
		if t.Body[node] {
			return n.labels[node].prefixes
		}
		return n.labels[node].prefixes + 100
	}
	for side := range n.nodes {
		for _, nodes := range n.nodes[side] {
			slices.SortStableFunc(nodes, func(a, b int) int { return cmp.Compare(doubt(a), doubt(b)) })
		}
	}
	return n
}

// nth returns one of the nodes named as any of the parts, or none.
func (n *named) nth(side Side, nth int, parts ...part) int {
	for _, p := range parts {
		if nth < len(n.nodes[side][p]) {
			return n.nodes[side][p][nth]
		}
		nth -= len(n.nodes[side][p])
	}
	return none
}

// limbs finds the arms, legs and fingers by their names.
func (n *named) limbs(t *Tree) Map {
	m := emptyMap()
	for _, side := range Sides {
		first := func(parts ...part) int { return n.nth(side, 0, parts...) }
		set := func(role Role, node int) { m[role.On(side)] = node }
		if first(upperArm) != none {
			set(Shoulder, first(clavicle, shoulder))
			set(UpperArm, first(upperArm))
		} else { // the bones are named after the joints that they start at
			set(Shoulder, first(clavicle))
			set(UpperArm, first(shoulder))
		}
		set(LowerArm, first(lowerArm))
		set(Hand, first(hand))
		if first(shin) != none || first(thigh, hip) == none {
			set(UpperLeg, first(thigh, leg, hip))
			set(LowerLeg, first(shin))
		} else {
			set(UpperLeg, first(thigh, hip))
			set(LowerLeg, first(leg))
		}
		set(Foot, first(foot))
		set(Toes, first(toes))
		if second := n.nth(side, 1, foot); first(toes) == none && second != none && t.Holds(first(foot), second) {
			set(Toes, second)
		}
		for finger := range Role(5) {
			// A finger of one bone has no direction to go by.
			if joints := n.nodes[side][thumb+part(finger)]; len(joints) >= 2 && first(hand) != none {
				for i, node := range slices.Sorted(slices.Values(joints))[:min(len(joints), 3)] {
					set(Thumb+3*finger+Role(i), node)
				}
			}
		}
	}
	return m
}

// top returns the head, or else the end of the chain of bones that are named as the spine.
func (n *named) top(t *Tree) int {
	top := n.nth(Left, 0, headPart)
	if top != none {
		return top
	}
	for i, l := range n.labels {
		if (l.part == spinePart || l.part == neckPart) && t.Body[i] && (top == none || t.Holds(top, i)) {
			top = i
		}
	}
	return top
}
