package play

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/engine/sim"
)

// maxSteps is over four hours of play.
const maxSteps = 1_000_000

func playing(d *core.Document) bool { return Of(d) != nil }

// inPlay adapts an action that needs a run.
func inPlay(action func(*Run, core.Args) (any, error)) func(*core.Document, core.Args) (any, error) {
	return func(d *core.Document, args core.Args) (any, error) {
		r := Of(d)
		if r == nil {
			return nil, errNotPlaying
		}
		if err := r.sync(); err != nil {
			return nil, err
		}
		return action(r, args)
	}
}

func (m *Mode) actions() []core.Action {
	return []core.Action{{
		Name: "play", Usage: "[--run]", Menu: "Play",
		Help:    "Enters play mode on a clone of the scene, paused. In the window, --run also starts or resumes time.",
		Presets: []core.Preset{{Title: "Play", Args: []string{"--run"}, Keys: []string{"F5"}}},
		Enabled: func(d *core.Document) bool { return Of(d) == nil || Of(d).Paused },
		Run:     m.runPlay,
	}, {
		Name: "pause", Title: "Pause", Menu: "Play", Keys: []string{"F6"},
		Help:    "Stops time in play mode, or lets it go on.",
		Enabled: playing, Checked: func(d *core.Document) bool { return playing(d) && Of(d).Paused },
		Run: inPlay(func(r *Run, _ core.Args) (any, error) {
			r.Paused = !r.Paused
			return nil, nil
		}),
	}, {
		Name: "step", Usage: "[N]", Title: "Step One Tick", Menu: "Play", Keys: []string{"F7"},
		Help:    "Pauses play and runs N ticks of 1/60 s, one by default.",
		Enabled: playing, Run: inPlay(runStep),
	}, {
		Name: "stop", Title: "Stop", Menu: "Play", Keys: []string{"F8"},
		Help:    "Leaves play mode. The scene, selection and history are as they were.",
		Enabled: playing,
		Run: func(d *core.Document, _ core.Args) (any, error) {
			if !playing(d) {
				return nil, errNotPlaying
			}
			Of(d).stop()
			return nil, nil
		},
	}, {
		Name: "free-camera", Title: "Free Camera", Menu: "Play", Keys: []string{"F9"},
		Help:    "Switches between the game's camera and the editor's camera and tools while the game runs.",
		Enabled: playing, Checked: func(d *core.Document) bool { return playing(d) && Of(d).FreeCamera },
		Run: inPlay(func(r *Run, _ core.Args) (any, error) {
			r.FreeCamera = !r.FreeCamera
			return nil, nil
		}),
	}, {
		Name: "input", Usage: "X Z [sprint] [attack] [interact] [SLOT]",
		Help: "Walks the player along world X and Z until the next input, and may act once in the next tick.",
		Run:  inPlay(runInput),
	}, {
		Name: "sim-status",
		Help: "Describes the running game: its time, tiers and messages, and the state of the active entity.",
		Run:  inPlay(func(r *Run, _ core.Args) (any, error) { return r.describe(), nil }),
	}, m.overlayAction()}
}

func (m *Mode) runPlay(d *core.Document, args core.Args) (any, error) {
	resume := len(args.Words) == 1 && args.Words[0] == "--run"
	if len(args.Words) > 0 && !resume {
		return nil, args.Usage()
	}
	r := Of(d)
	if r == nil || !resume {
		var err error
		if r, err = m.start(d); err != nil {
			return nil, err
		}
	}
	r.Paused = !resume
	return nil, nil
}

func runStep(r *Run, args core.Args) (any, error) {
	if err := args.Count(0, 1); err != nil {
		return nil, err
	}
	n := 1
	if len(args.Words) == 1 {
		var err error
		if n, err = strconv.Atoi(args.Words[0]); err != nil || n < 0 || n > maxSteps {
			return nil, fmt.Errorf("step takes a whole number of ticks from 0 to %d, not %q", maxSteps, args.Words[0])
		}
	}
	r.Paused = true
	for range n {
		if err := r.step(); err != nil {
			return nil, err
		}
	}
	return nil, nil
}

func runInput(r *Run, args core.Args) (any, error) {
	if err := args.Count(2, 6); err != nil {
		return nil, err
	}
	x, errX := args.Float(0)
	z, errZ := args.Float(1)
	if err := errors.Join(errX, errZ); err != nil {
		return nil, err
	}
	in := sim.Input{Move: mgl64.Vec2{x, z}}
	for _, word := range args.Words[2:] {
		switch slot, err := strconv.Atoi(word); {
		case word == "sprint":
			in.Sprint = true
		case word == "attack":
			in.Attack = true
		case word == "interact":
			in.Interact = true
		case err == nil && slot > 0:
			in.Slot = slot
		default:
			return nil, args.Usage()
		}
	}
	if r.Sim.Player() == 0 {
		return nil, errors.New("the scene has no player; set a character's kind to player")
	}
	r.Sim.SetInput(in)
	return nil, nil
}

type description struct {
	Ticks    int            `json:"ticks"`
	Tiers    map[string]int `json:"tiers"`
	Prompt   string         `json:"prompt"`
	Messages []string       `json:"messages"`
	Active   *Live          `json:"active"`
}

func (r *Run) describe() description {
	hud := r.HUD()
	d := description{Ticks: r.Sim.Ticks(), Tiers: map[string]int{}, Prompt: hud.Prompt, Messages: []string{}}
	for _, message := range hud.Messages {
		d.Messages = append(d.Messages, message.Text)
	}
	for tier := sim.Active; tier <= sim.Hibernated; tier++ {
		for kind := range sim.KindStatic {
			d.Tiers[tier.String()] += r.Sim.Count(kind, tier)
		}
	}
	d.Active = r.Live(r.doc.Selection().Active())
	return d
}
