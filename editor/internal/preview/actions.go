package preview

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/engine/anim"
)

// ModeNames are the words for [anim.Loop], [anim.Once] and [anim.PingPong].
var ModeNames = []string{"loop", "once", "ping-pong"}

const menu = "Animation"

// Register gives every document a preview, and adds the actions for it.
func Register(ed *core.Editor) {
	ed.OnOpen(opened)
	switched := func(title, word string) core.Preset {
		return core.Preset{Title: title, Args: []string{word}, Checked: func(d *core.Document) bool { return *Of(d).switchNamed(word) }}
	}
	ed.Register(core.Action{
		Name: "preview", Menu: menu, Scope: core.OverScene, Run: run,
		Usage: "[clip NAME | animator | parameter VALUE | play | pause | toggle | stop | time SECONDS | step FRAMES | speed FACTOR | mode loop|once|ping-pong | range [FROM TO] | " +
			"blend [NAME SHARE] | morph TARGET WEIGHT | from [MODEL] | bone [NAME] | bones|names|weights|path|in-place [on|off]]",
		Help:    "Previews the clips of the selected model without changing the scene, and reports where the preview is.",
		Enabled: hasSubject,
		Presets: []core.Preset{
			{Title: "Play or Pause Clip", Args: []string{"toggle"}, Keys: []string{"Space"}},
			{Title: "Stop Clip", Args: []string{"stop"}, Keys: []string{"Shift+Space"}},
			{Title: "Previous Frame", Args: []string{"step", "-1"}, Keys: []string{"Comma"}},
			{Title: "Next Frame", Args: []string{"step", "1"}, Keys: []string{"Period"}},
			switched("Show Skeleton", "bones"), switched("Show Bone Names", "names"), switched("Show Bone Weights", "weights"),
			switched("Show Motion Path", "path"), switched("Play in Place", "in-place"),
		},
	}, core.Action{
		Name: "preview-scene", Usage: "[on|off]", Title: "Animate Whole Scene", Menu: menu,
		Help:    "Plays every animator in the scene, without entering play mode.",
		Enabled: func(d *core.Document) bool { return !d.Playing() },
		Checked: func(d *core.Document) bool { return Of(d).AnimatesScene() },
		Run: func(d *core.Document, args core.Args) (any, error) {
			on, err := args.Toggle(0, Of(d).AnimatesScene())
			if err != nil {
				return nil, err
			}
			return on, Of(d).AnimateScene(on)
		},
	})
	ed.Register(slices.Concat(animatorActions(), attachActions(), []core.Action{clipAction(), boneMapAction()})...)
}

func hasSubject(d *core.Document) bool { return !d.Playing() && Of(d).rig != nil }

var errPlaying = errors.New("the scene is playing; stop it to preview clips")

// ready returns the preview of a document that has a subject.
func ready(d *core.Document) (*Preview, error) {
	if d.Playing() {
		return nil, errPlaying
	}
	p := Of(d)
	if p.sync(); d.Editor().Scripted() {
		d.Library().Wait()
		p.sync()
		d.Library().Wait() // for the files that the animator turned out to use
		p.sync()
	}
	if p.rig == nil {
		return nil, errors.Join(errors.New("select an entity whose model has clips, bones or morph targets"), p.problem)
	}
	return p, nil
}

func (p *Preview) switchNamed(word string) *bool {
	return map[string]*bool{"bones": &p.Bones, "names": &p.Names, "weights": &p.Weights, "path": &p.Path, "in-place": &p.InPlace}[word]
}

// Status is the result of the preview command.
type Status struct {
	Entity    string   `json:"entity"`
	Clip      string   `json:"clip"`
	Time      float64  `json:"time"`
	Duration  float64  `json:"duration"`
	State     string   `json:"state"`
	Unmatched []string `json:"unmatched,omitempty"`
	Warnings  []string `json:"warnings,omitempty"`
}

func run(d *core.Document, args core.Args) (any, error) {
	p, err := ready(d)
	if err == nil && len(args.Words) > 0 {
		err = p.command(args)
	}
	if err != nil {
		return nil, err
	}
	p.Update(0)
	d.Refresh()
	status := Status{Entity: d.World().Name(p.subject), Clip: p.main.name, Time: core.Round(p.Time()), Duration: core.Round(p.Duration()), State: "stopped"}
	if p.playing {
		status.State = "playing"
	} else if p.active {
		status.State = "paused"
	}
	if p.main.clip != nil {
		status.Unmatched, status.Warnings = p.main.clip.Unmatched, p.main.clip.Warnings
	}
	return status, nil
}

func (p *Preview) command(args core.Args) (err error) {
	verb, rest := args.Words[0], args.Words[1:]
	if on := p.switchNamed(verb); on != nil {
		*on, err = args.Toggle(1, *on)
		return err
	}
	var last float64
	form := verb + "/" + strconv.Itoa(len(rest))
	if slices.Contains([]string{"time/1", "step/1", "speed/1", "parameter/1", "range/2", "blend/2", "morph/2"}, form) {
		if last, err = args.Float(len(rest)); err != nil {
			return err
		}
	}
	switch form {
	case "clip/1":
		return p.Choose(rest[0])
	case "animator/0":
		return p.ChooseAnimator()
	case "parameter/1":
		p.Parameter = last
		return p.ChooseAnimator()
	case "play/0":
		return p.Play()
	case "toggle/0":
		if !p.playing {
			return p.Play()
		}
		p.Pause()
	case "pause/0":
		p.Pause()
	case "stop/0":
		p.Stop()
	case "time/1":
		return p.Seek(last)
	case "step/1":
		if last != math.Trunc(last) || math.Abs(last) > math.MaxInt32 {
			return fmt.Errorf("%s is not a whole number of frames", rest[0])
		}
		return p.Step(int(last))
	case "speed/1":
		p.Speed = last
	case "mode/1":
		if !slices.Contains(ModeNames, rest[0]) {
			return fmt.Errorf("%q is not a mode; use %s", rest[0], strings.Join(ModeNames, ", "))
		}
		p.Mode = anim.Mode(slices.Index(ModeNames, rest[0]))
	case "range/0":
		p.SetRange(0, 0)
	case "range/2":
		first, err := args.Float(1)
		if err == nil && (first < 0 || first >= min(last, p.Duration())) {
			err = fmt.Errorf("%g to %g is not a part of the clip, which is %.3g s long", first, last, p.Duration())
		}
		if err != nil {
			return err
		}
		p.SetRange(first, last)
	case "blend/0":
		return p.Blend("")
	case "blend/2":
		if last < 0 || last > 1 {
			return fmt.Errorf("the share is %g and must be from 0 to 1", last)
		}
		if err = p.Blend(rest[0]); err == nil {
			p.Mix = last
		}
	case "morph/2":
		return p.morph(rest[0], last)
	case "from/0":
		p.SetSource(assets.Ref{})
	case "from/1":
		return p.takeClips(rest[0])
	case "bone/0":
		p.SelectBone(assets.None)
	case "bone/1":
		node, err := findNode(p.rig.Model, rest[0])
		if err != nil {
			return err
		}
		p.SelectBone(node)
	default:
		return args.Usage()
	}
	return err
}

// morph sets the targets with a name, which may be given as Node/Target.
func (p *Preview) morph(name string, weight float64) error {
	var names []string
	found := false
	for _, morph := range p.rig.Morphs {
		if names = append(names, morph.String()); name == morph.Target || name == morph.String() {
			p.SetWeight(morph, float32(weight))
			found = true
		}
	}
	switch {
	case found:
		return nil
	case names == nil:
		return fmt.Errorf("%s has no morph targets", p.rig.Model.Name)
	}
	return fmt.Errorf("%s has no morph target %q; it has: %s", p.rig.Model.Name, name, strings.Join(names, ", "))
}

func (p *Preview) takeClips(path string) error {
	ref := assets.Ref{Path: path}
	if handle := p.doc.Library().Model(ref); p.doc.Editor().Scripted() {
		if p.doc.Library().Wait(); handle.Get() == nil {
			return handle.Err()
		}
	}
	p.SetSource(ref)
	return nil
}
