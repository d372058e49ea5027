package preview

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/editor/internal/assetops"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/engine/anim"
	"github.com/diorama-editor/diorama/internal/anim/humanoid"
	"github.com/diorama-editor/diorama/internal/anim/retarget"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
)

func boneMapAction() core.Action {
	return core.Action{
		Name: "bone-map", Usage: "[[--source] PART BONE|--none|--auto | [--source] --reset]", Run: runBoneMap,
		Help: "Reports how the previewed clip's bones are paired with the model's, or corrects a pair in the import settings of the model or, with --source, of the clip's file.",
	}
}

// BoneMap is how the clips of another file reach the subject's bones.
type BoneMap struct {
	// Source is nil when the subject has no clips from another file.
	Source, Target *humanoid.Rig
	// ByRole reports that the pairs are parts of a humanoid. Otherwise they are the source's bones.
	ByRole   bool
	Pairs    []Pair
	Problems []string
}

// Pair is one row of a [BoneMap]. A missing node is [assets.None].
type Pair struct {
	Part           string
	Source, Target int
}

// Corrected reports whether the user has chosen a rig's bone for a part.
func Corrected(rig *humanoid.Rig, part string) bool {
	return slices.ContainsFunc(rig.Model.BoneMap, func(pair assets.BonePair) bool { return pair.Part == part })
}

// BoneMap returns the pairs for the chosen clip's file, or else for the first other file. There must be a subject.
// With byRole they are a humanoid's parts even when the rigs are not recognised as such.
func (p *Preview) BoneMap(byRole bool) *BoneMap {
	foreign := func(c anim.NamedClip) bool { return c.Model.Whole() != p.rig.Model.Whole() }
	var named anim.NamedClip
	if p.main.clip != nil && foreign(p.clips.Clips[p.main.index]) {
		named = p.clips.Clips[p.main.index]
	} else if i := slices.IndexFunc(p.clips.Clips, foreign); i >= 0 {
		named = p.clips.Clips[i]
	}
	if key := (mapped{p.rig, named, byRole}); key != p.mapped {
		p.mapped, p.boneMap = key, newBoneMap(p.rig.Humanoid(), named, byRole)
	}
	return p.boneMap
}

type mapped struct {
	rig    *Rig
	clip   anim.NamedClip
	byRole bool
}

func newBoneMap(target *humanoid.Rig, named anim.NamedClip, byRole bool) *BoneMap {
	m := &BoneMap{Target: target, ByRole: true, Problems: target.Problems}
	if named.Model != nil {
		m.Source = humanoid.Recognise(named.Model)
		pairs := retarget.New(m.Source, target)
		m.Problems = slices.Concat(m.Source.Problems, m.Problems)
		if fit := pairs.Judge(named.Clip().Tracks); fit.Problem != "" {
			m.Problems = append(m.Problems, fmt.Sprintf("%s is a poor match: %s", named.Name, fit.Problem))
		}
		if m.ByRole = byRole || m.Source.Method != humanoid.NotHumanoid || target.Method != humanoid.NotHumanoid; !m.ByRole {
			for node, namesake := range pairs.Namesakes {
				if m.Source.Body[node] {
					m.Pairs = append(m.Pairs, Pair{m.Source.Model.Nodes[node].Name, node, namesake})
				}
			}
			return m
		}
	}
	for role := range humanoid.RoleCount {
		pair := Pair{role.String(), assets.None, target.Nodes[role]}
		if m.Source != nil {
			pair.Source = m.Source.Nodes[role]
		}
		m.Pairs = append(m.Pairs, pair)
	}
	// The fingers of both hands come last, since few people look at them.
	isFinger := func(pair Pair) int {
		if role, _ := humanoid.ParseRole(pair.Part); role.IsFinger() {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(m.Pairs, func(a, b Pair) int { return cmp.Compare(isFinger(a), isFinger(b)) })
	return m
}

// MethodNames says how a rig was recognised.
var MethodNames = map[humanoid.Method]string{
	humanoid.NotHumanoid: "not a humanoid", humanoid.ByNames: "humanoid, by its names",
	humanoid.ByShape: "humanoid, by its shape", humanoid.ByBoneMap: "humanoid, by its bone map",
}

// BoneMapStatus is the result of the bone-map command.
type BoneMapStatus struct {
	Model      string                `json:"model"`
	Recognised string                `json:"recognised"`
	Source     string                `json:"source,omitempty"`
	Pairs      map[string][2]*string `json:"pairs"` // the source's bone and the model's
	Problems   []string              `json:"problems,omitempty"`
}

func runBoneMap(d *core.Document, args core.Args) (any, error) {
	p, err := ready(d)
	if err == nil && len(args.Words) > 0 {
		if err = p.correct(args); err == nil {
			p, err = ready(d)
		}
	}
	if err != nil {
		return nil, err
	}
	m := p.BoneMap(false)
	status := BoneMapStatus{Model: m.Target.Model.Name, Recognised: MethodNames[m.Target.Method], Pairs: map[string][2]*string{}, Problems: m.Problems}
	if m.Source != nil {
		status.Source = m.Source.Model.Name
	}
	name := func(rig *humanoid.Rig, node int) *string {
		if node == assets.None {
			return nil
		}
		return &rig.Model.Nodes[node].Name
	}
	for _, pair := range m.Pairs {
		if pair.Source != assets.None || pair.Target != assets.None {
			status.Pairs[pair.Part] = [2]*string{name(m.Source, pair.Source), name(m.Target, pair.Target)}
		}
	}
	return status, nil
}

func (p *Preview) correct(args core.Args) error {
	m, words := p.BoneMap(false), args.Words
	rig := m.Target
	if words[0] == "--source" {
		if rig, words = m.Source, words[1:]; rig == nil {
			return errors.New("no clip is from another file")
		}
	}
	change := func(bones map[string]string) { clear(bones) }
	if len(words) == 2 {
		part, bone := words[0], words[1]
		if _, isRole := humanoid.ParseRole(part); !isRole && !Corrected(rig, part) && (rig != m.Target || m.Source == nil || m.Source.Model.Node(part) == assets.None) {
			return fmt.Errorf("%q is neither a bone of the clip's file nor a part of a humanoid, such as hips or left_upper_arm", part)
		}
		if !strings.HasPrefix(bone, "--") || rig.Model.Node(bone) != assets.None {
			if _, err := findNode(rig.Model, bone); err != nil {
				return err
			}
		} else if bone != "--none" && bone != "--auto" {
			return args.Usage()
		}
		change = func(bones map[string]string) { setPair(bones, part, bone) }
	} else if !slices.Equal(words, []string{"--reset"}) {
		return args.Usage()
	}
	return p.doc.Edit("Change Bone Map", func(tx *core.Tx) error {
		return assetops.EditSettings(tx, rig.Model.Name, func(s *catalog.Settings) error {
			bones := s.Bones.Entries()
			change(bones)
			s.Bones = catalog.TableOf(bones)
			return nil
		})
	})
}

func setPair(bones map[string]string, part, bone string) {
	switch bone {
	case "--auto":
		delete(bones, part)
	case "--none":
		bones[part] = ""
	default:
		for other := range bones {
			if bones[other] == bone {
				delete(bones, other) // a bone plays one part
			}
		}
		bones[part] = bone
	}
}
