package preview

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/editor/internal/assetops"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/anim"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
)

// LoopNames are the words for a clip's loop setting: none, true and false.
var LoopNames = []string{"auto", "on", "off"}

func clipAction() core.Action {
	return core.Action{
		Name: "clip", Run: runClip,
		Usage: "[cut NAME [FROM TO] | range FROM TO | rename NAME | reset | loop auto|on|off | root-motion mesh|in_place|entity | " +
			"event NAME [SECONDS] | move-event NAME SECONDS NEW_NAME NEW_SECONDS | remove-event NAME [SECONDS]]",
		Help: "Changes the import settings of the previewed clip, and reports them. A cut is of the preview's range unless it is given one, and reset deletes a cut.",
	}
}

// ClipStatus is the result of the clip command.
type ClipStatus struct {
	Name       string               `json:"name"`
	File       string               `json:"file"`
	Duration   float64              `json:"duration"`
	Take       string               `json:"take,omitempty"`
	From       float64              `json:"from,omitempty"`
	To         float64              `json:"to,omitempty"`
	Loop       string               `json:"loop"`
	RootMotion string               `json:"root_motion"`
	Events     map[string][]float64 `json:"events,omitempty"`
}

// Settings returns the import settings of the chosen clip, which there must be.
func (p *Preview) Settings() ClipStatus {
	named := p.clips.Clips[p.main.index]
	if p.settings.of == named {
		return p.settings.ClipStatus
	}
	meta, _ := assetops.Files(p.doc).Meta(named.Model.Name) // the import warns of a faulty one
	s := meta.Clips.Entries()[named.Clip().Setting]
	status := ClipStatus{
		Name: named.Name, File: named.Model.Name, Duration: core.Round(float64(named.Clip().Duration)), Take: s.Take, From: s.From, To: s.To,
		Loop: LoopNames[0], RootMotion: cmp.Or(s.RootMotion, catalog.RootMotions()[0]), Events: s.Events,
	}
	if s.Loop != nil {
		status.Loop = map[bool]string{true: "on", false: "off"}[*s.Loop]
	}
	p.settings.of, p.settings.ClipStatus = named, status
	return status
}

func runClip(d *core.Document, args core.Args) (any, error) {
	p, err := chosen(d)
	if err != nil {
		return nil, err
	}
	if len(args.Words) > 0 {
		e := clipEdit{Preview: p, named: p.clips.Clips[p.main.index], args: args}
		title := map[string]string{"cut": "Cut Clip", "rename": "Rename Clip", "reset": "Reset Clip"}[args.Words[0]]
		if err := d.Edit(cmp.Or(title, "Change Clip")+" "+e.named.Name, e.run); err != nil {
			return nil, err
		}
		p.wanted = e.shown
		if p, err = ready(d); err != nil || p.main.clip == nil {
			return nil, err
		}
	}
	return p.Settings(), nil
}

// clipEdit is one clip command.
type clipEdit struct {
	*Preview
	named anim.NamedClip
	args  core.Args

	all   map[string]catalog.ClipSettings
	key   string // of the clip in all
	own   catalog.ClipSettings
	shown string // the clip to show afterwards, if it is another
}

// takeName is how the settings name one of a file's own clips.
func takeName(model *assets.Model, index int) string {
	name := model.Clips[index].Name
	if name == "" || slices.IndexFunc(model.Clips, func(c assets.Clip) bool { return c.Name == name }) != index {
		return strconv.Itoa(index)
	}
	return name
}

func (e *clipEdit) run(tx *core.Tx) error {
	err := assetops.EditSettings(tx, e.named.Model.Name, func(s *catalog.Settings) error {
		e.all, e.key = s.Clips.Entries(), cmp.Or(e.named.Clip().Setting, takeName(e.named.Model, e.named.Index))
		e.own = e.all[e.key]
		delete(e.all, e.key)
		if err := e.change(); err != nil {
			return err
		}
		if own := &e.own; own.Take != "" || own.IsCut() || own.Loop != nil || own.RootMotion != "" || len(own.Events) > 0 {
			e.all[e.key] = e.own
		}
		s.Clips = catalog.TableOf(e.all)
		return nil
	})
	if a := tx.World().Animators.Get(e.subject); err == nil && e.args.Words[0] == "rename" && a != nil && a.Clip == e.named.Name {
		return setAnimator(tx, e.subject, map[string]engine.Value{"clip": engine.StringValue(e.shown)})
	}
	return err
}

func (e *clipEdit) change() error {
	words := e.args.Words
	numbers := make([]float64, len(words))
	form := words[0] + "/" + strconv.Itoa(len(words)-1)
	for _, i := range map[string][]int{"cut/3": {2, 3}, "range/2": {1, 2}, "event/2": {2}, "move-event/4": {2, 4}, "remove-event/2": {2}}[form] {
		number, err := e.args.Float(i)
		if numbers[i] = core.Round(number); err != nil {
			return err
		}
	}
	switch form {
	case "cut/1":
		from, to := e.Range()
		return e.cut(words[1], core.Round(from), core.Round(to))
	case "cut/3":
		return e.cut(words[1], numbers[2], numbers[3])
	case "range/2":
		return e.setRange(numbers[1], numbers[2])
	case "rename/1":
		return e.rename(words[1])
	case "reset/0":
		if take := e.named.Clip().Take; e.named.Clip().Setting != "" && take != assets.None && take != e.named.Index {
			e.shown = e.nameOf(take)
		} else if take != assets.None {
			e.shown = e.own.Take
		}
		e.own = catalog.ClipSettings{}
	case "loop/1":
		if !slices.Contains(LoopNames, words[1]) {
			return e.args.Usage()
		}
		if e.own.Loop = nil; words[1] != "auto" {
			e.own.Loop = new(words[1] == "on")
		}
	case "root-motion/1":
		if !slices.Contains(catalog.RootMotions(), words[1]) {
			return e.args.Usage()
		}
		e.own.RootMotion = strings.TrimPrefix(words[1], catalog.RootMotions()[0])
	case "event/1":
		return e.addEvent(words[1], core.Round(e.Time()))
	case "event/2":
		return e.addEvent(words[1], numbers[2])
	case "move-event/4":
		return cmp.Or(e.removeEvent(words[1], numbers[2:3]), e.addEvent(words[3], numbers[4]))
	case "remove-event/1", "remove-event/2":
		return e.removeEvent(words[1], numbers[2:])
	default:
		return e.args.Usage()
	}
	return nil
}

// nameOf returns the name by which the preview knows another clip of the same file.
func (e *clipEdit) nameOf(index int) string {
	for _, c := range e.clips.Clips {
		if c.Model == e.named.Model && c.Index == index {
			return c.Name
		}
	}
	return ""
}

// slack is how far two times may differ by rounding.
const slack = 5e-4

func (e *clipEdit) checkNewName(name string) error {
	_, isSet := e.all[name]
	if _, err := strconv.Atoi(name); err == nil || strings.TrimSpace(name) == "" {
		return fmt.Errorf("%q cannot name a clip, since clips are also found by their numbers", name)
	}
	if isSet || name == e.key || slices.ContainsFunc(e.clips.Clips, func(c anim.NamedClip) bool { return c.Name == name }) {
		return fmt.Errorf("there is already a clip named %q", name)
	}
	return nil
}

func checkRange(from, to float64, clip string, duration float32) error {
	if from < 0 || from >= to || from >= float64(duration) || to > float64(duration)+slack {
		return fmt.Errorf("%g to %g s is not a part of %q, which is %.4g s long", from, to, clip, duration)
	}
	return nil
}

func (e *clipEdit) cut(name string, from, to float64) error {
	if err := cmp.Or(e.checkNewName(name), checkRange(from, to, e.named.Name, e.named.Clip().Duration)); err != nil {
		return err
	}
	e.all[name], e.shown = catalog.ClipSettings{
		Take: cmp.Or(e.own.Take, e.key), From: core.Round(e.own.From + from), To: core.Round(e.own.From + to),
		RootMotion: e.own.RootMotion, Events: shiftEvents(e.own.Events, from, to),
	}, name
	return nil
}

// shiftEvents returns the events between two times, counted from the first.
func shiftEvents(events map[string][]float64, from, to float64) map[string][]float64 {
	shifted := map[string][]float64{}
	for name, times := range events {
		for _, seconds := range times {
			if from <= seconds && seconds <= to {
				shifted[name] = append(shifted[name], core.Round(seconds-from))
			}
		}
	}
	return shifted
}

// setRange gives a cut another part of its take. Its events stay where they are in the motion.
func (e *clipEdit) setRange(from, to float64) error {
	take := e.named.Clip().Take
	if !e.own.IsCut() || take == assets.None {
		return fmt.Errorf("%q is not cut from a take of the file", e.named.Name)
	}
	if whole := &e.named.Model.Clips[take]; take != e.named.Index {
		if err := checkRange(from, to, e.nameOf(take), whole.Duration); err != nil {
			return err
		}
	}
	e.own.Events = shiftEvents(e.own.Events, from-e.own.From, to-e.own.From)
	e.own.From, e.own.To = from, to
	return nil
}

func (e *clipEdit) rename(name string) error {
	if name == e.named.Name {
		e.shown = name
		return nil
	}
	if name != e.own.Take || e.own.IsCut() {
		if err := e.checkNewName(name); err != nil {
			return err
		}
	}
	if _, err := strconv.Atoi(e.named.Name); err != nil && !slices.Contains(e.own.Former, e.named.Name) {
		e.own.Former = append(e.own.Former, e.named.Name)
	}
	e.own.Former = slices.DeleteFunc(e.own.Former, func(former string) bool { return former == name })
	e.own.Take, e.key, e.shown = cmp.Or(e.own.Take, e.key), name, name
	return nil
}

func (e *clipEdit) addEvent(name string, seconds float64) error {
	if strings.TrimSpace(name) == "" {
		return errors.New("an event needs a name")
	}
	if duration := e.named.Clip().Duration; seconds < 0 || seconds > float64(duration)+slack {
		return fmt.Errorf("%g s is not in %q, which is %.4g s long", seconds, e.named.Name, duration)
	}
	if e.own.Events == nil {
		e.own.Events = map[string][]float64{}
	}
	e.own.Events[name] = slices.Compact(slices.Sorted(slices.Values(append(e.own.Events[name], seconds))))
	return nil
}

// removeEvent removes an event at a time or, without one, at all of its times.
func (e *clipEdit) removeEvent(name string, at []float64) error {
	before := len(e.own.Events[name])
	left := slices.DeleteFunc(e.own.Events[name], func(seconds float64) bool { return len(at) == 0 || math.Abs(seconds-at[0]) <= slack })
	if len(left) == before {
		return fmt.Errorf("%q has no such event %q", e.named.Name, name)
	}
	if e.own.Events[name] = left; len(left) == 0 {
		delete(e.own.Events, name)
	}
	return nil
}
