package play

import (
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/engine/sim"
)

// maxSteps is over four hours of play.
const maxSteps = 1_000_000

var errNoPlayer = errors.New("the scene has no player; set a character's kind to player")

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
	return append([]core.Action{{
		Name: "play", Usage: "[--run]", Menu: "Play",
		Help:    "Enters play mode on a clone of the scene, paused. In the window, --run also starts or resumes time.",
		Presets: []core.Preset{{Title: "Play", Args: []string{"--run"}, Keys: []string{"F5"}}},
		Enabled: func(d *core.Document) bool { return Of(d) == nil || Of(d).Paused },
		Run:     m.runPlay,
	}, {
		Name: "play-from", Usage: "X Y Z [HEADING] [--run]", Run: m.runPlayFrom,
		Help: "Is play with the player's feet at a point, looking along -Z turned by HEADING degrees. A scene without a player gets one until it stops.",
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
		Name: "first-person", Title: "First-Person View", Menu: "Play",
		Help:    "Switches between the follow camera and the player's eyes until play stops.",
		Enabled: playing, Checked: func(d *core.Document) bool { return playing(d) && Of(d).FirstPerson() },
		Run: inPlay(func(r *Run, _ core.Args) (any, error) {
			if !r.hasPlayer() {
				return nil, errNoPlayer
			}
			r.SwitchView()
			return r.FirstPerson(), nil
		}),
	}, {
		Name: "look", Usage: "HEADING PITCH", Run: inPlay(runLook),
		Help: "Turns the player's camera to look along -Z turned by HEADING degrees about Y, and PITCH degrees up.",
	}, {
		Name: "input", Usage: "X Z [sprint] [jump] [attack] [interact] [SLOT]",
		Help: "Walks the player along world X and Z until the next input, and may act once in the next tick.",
		Run:  inPlay(runInput),
	}, {
		Name: "sim-status",
		Help: "Describes the running game: its time, tiers, messages and camera, and the state of the active entity.",
		Run:  inPlay(func(r *Run, _ core.Args) (any, error) { return r.describe(), nil }),
	}, m.overlayAction(), triggerAction(), hingeAction()}, keepActions()...)
}

func (m *Mode) runPlay(d *core.Document, args core.Args) (any, error) {
	resume := len(args.Words) == 1 && args.Words[0] == "--run"
	if len(args.Words) > 0 && !resume {
		return nil, args.Usage()
	}
	r := Of(d)
	if r == nil || !resume {
		var err error
		if r, err = m.start(d, nil); err != nil {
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
	if err := args.Count(2, 7); err != nil {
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
		case word == "jump":
			in.Jump = true
		case word == "interact" || word == "use":
			in.Interact = true
		case err == nil && slot > 0:
			in.Slot = slot
		default:
			return nil, args.Usage()
		}
	}
	if !r.hasPlayer() {
		return nil, errNoPlayer
	}
	if in.Jump && ecs.StoreOf[sim.Character](r.world.ECS).Get(r.Sim.Player()).JumpHeight == 0 {
		return nil, errors.New("the player cannot jump; set its character.jump_height")
	}
	r.Sim.SetInput(in)
	return nil, nil
}

func runLook(r *Run, args core.Args) (any, error) {
	if err := args.Count(2, 2); err != nil {
		return nil, err
	}
	heading, errHeading := args.Float(0)
	pitch, errPitch := args.Float(1)
	if err := errors.Join(errHeading, errPitch); err != nil {
		return nil, err
	}
	if !r.hasPlayer() {
		return nil, errNoPlayer
	}
	r.Look(heading, pitch)
	return nil, nil
}

// cameraStatus is the game's view.
type cameraStatus struct {
	Position mgl64.Vec3 `json:"position"`
	Forward  mgl64.Vec3 `json:"forward"`
}

func rounded(v mgl64.Vec3) mgl64.Vec3 {
	for i := range v {
		v[i] = math.Round(v[i]*1000)/1000 + 0
	}
	return v
}

type description struct {
	Ticks    int            `json:"ticks"`
	Tiers    map[string]int `json:"tiers"`
	Prompt   string         `json:"prompt"`
	Messages []string       `json:"messages"`
	Active   *Live          `json:"active"`
	Camera   *cameraStatus  `json:"camera"`
}

func (r *Run) describe() description {
	hud := r.HUD()
	d := description{Ticks: r.Ticks(), Tiers: map[string]int{}, Prompt: hud.Prompt, Messages: []string{}}
	for _, message := range hud.Messages {
		d.Messages = append(d.Messages, message.Text)
	}
	for tier := sim.Active; r.Sim != nil && tier <= sim.Hibernated; tier++ {
		for kind := range sim.KindStatic {
			d.Tiers[tier.String()] += r.Sim.Count(kind, tier)
		}
	}
	if camera, ok := r.Camera(); ok {
		d.Camera = &cameraStatus{rounded(camera.Position), rounded(camera.Forward())}
	}
	d.Active = r.Live(r.doc.Selection().Active())
	return d
}
