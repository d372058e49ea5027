package player

import (
	"cmp"
	"errors"
	"fmt"
	"image/png"
	"io"
	"os"
	"sync"
	"time"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/input"
	"github.com/diorama-editor/diorama/internal/base/atomicfile"
	"github.com/diorama-editor/diorama/internal/display"
	"github.com/diorama-editor/diorama/render"
	"github.com/diorama-editor/diorama/render/view"
)

const (
	// shortestFrame bounds the rate where the display does not, and restingFrame that of a game which stands still.
	shortestFrame = time.Second / 500
	restingFrame  = time.Second / 30
)

// session is one call of Run.
type session struct {
	Player
	options  Options
	source   *source
	level    *level
	stage    stage
	loader   loader
	window   *window
	renderer *render.Renderer
	canvas   Canvas
	frame    view.Frame
}

// Run opens the window and plays until it is closed or the game quits. It fails for a scene that
// [scenes.Load] refuses, without a display or a Vulkan driver, and when a system panics.
func Run(options Options) (err error) {
	s := &session{options: options}
	s.options.Warn = oneAtATime(options.Warn)
	if err := options.Validate(); err != nil {
		return err
	}
	s.frame.Quality, _ = options.quality() // it has been validated
	if s.source, err = openSource(&s.options); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.close()) }()
	first := loadLevel(s.source, s.source.scene, &s.options)
	if first.err != nil {
		return first.err
	}
	if err := s.enter(first, false); err != nil {
		return err
	}
	if err := s.open(); err != nil {
		return err
	}
	if err := s.play(); err != nil || options.Screenshot == "" {
		return err
	}
	return atomicfile.Write(options.Screenshot, s.writeScreenshot)
}

func oneAtATime(warn func(string)) func(string) {
	var mu sync.Mutex
	return func(message string) {
		mu.Lock()
		defer mu.Unlock()
		if warn != nil {
			warn(message)
		} else {
			fmt.Fprintln(os.Stderr, "warning:", message)
		}
	}
}

func (s *session) open() (err error) {
	if s.window, err = openWindow(cmp.Or(s.options.Title, s.source.name), s.options.Settings, &s.Input); err != nil {
		return err
	}
	surface, err := display.Surface(s.window.handle)
	if err != nil {
		return err
	}
	if s.renderer, err = render.New(render.Options{GPU: s.options.GPU, Window: surface, Warn: s.options.Warn}); err != nil {
		return err
	}
	if s.window.handle.Show(); s.options.Fullscreen {
		s.window.toggleFullScreen()
	}
	return nil
}

func (s *session) close() (err error) {
	if s.renderer != nil {
		s.renderer.Close()
	}
	if s.window != nil {
		s.window.close()
	}
	if s.abandonLoad(); s.Scene != nil {
		err = s.Scene.Close()
	}
	return errors.Join(err, s.source.close())
}

// enter starts a level in the place of the present one, which stays if that fails.
func (s *session) enter(l *level, reloaded bool) error {
	w := l.scene.World
	owners, err := ecs.Register[*Player](w.ECS)
	if err != nil {
		return errors.Join(err, l.scene.Close())
	}
	owners.Set(w.Root(), &s.Player)
	former, formerGame, formerCamera := s.Scene, s.Game, s.Camera
	if s.Scene = l.scene; !reloaded {
		s.Camera = nil
	}
	var next stage
	if s.Game, err = l.scene.Start(); err == nil {
		next, err = newStage(s.Scene, s.Game)
	}
	if err != nil {
		s.Scene, s.Game, s.Camera = former, formerGame, formerCamera
		return errors.Join(err, l.scene.Close())
	}
	s.Game.Animation.ScreenSize = func(e ecs.Entity) float32 { return s.renderer.ScreenSize(w, e) }
	if reloaded {
		next.resume(&s.stage)
	}
	if s.level, s.stage = l, next; former != nil {
		if err := former.Close(); err != nil {
			s.options.Warn(err.Error())
		}
	}
	return nil
}

func (s *session) play() error {
	counted, last := s.options.Frames > 0, time.Now()
	for frames := FrameCount(0); !counted || frames < s.options.Frames; {
		s.renderer.AwaitWindow()
		shortest := shortestFrame
		if s.Paused || s.waitingForLevel() {
			shortest = restingFrame
		}
		s.window.poll(shortest - time.Since(last))
		width, height := display.Size(s.window.handle)
		for ; (width == 0 || height == 0) && !s.window.handle.ShouldClose(); last = time.Now() {
			s.window.poll(time.Second)
			width, height = display.Size(s.window.handle)
		}
		if s.window.handle.ShouldClose() {
			return nil
		}
		now := time.Now()
		seconds := now.Sub(last).Seconds()
		if last = now; counted {
			seconds = engine.FixedStep
		}
		s.frame.Width, s.frame.Height = width, height
		if err := s.followLoads(); err != nil {
			return err
		}
		if err := s.advance(seconds); err != nil {
			return err
		}
		if err := s.draw(); err != nil {
			return err
		}
		frames++
		if asked := s.takeRequest(); asked.quit {
			return nil
		} else if asked.scene != "" {
			s.beginLoad(asked.scene, false)
		}
	}
	return nil
}

func (s *session) advance(seconds float64) (err error) {
	if s.waitingForLevel() {
		return nil
	}
	if !s.options.NoHUD && s.Input.Pressed(input.KeyEscape, input.PadStart) {
		s.Paused = !s.Paused
	}
	if s.options.Update != nil {
		if err := s.options.Update(&s.Player, seconds); err != nil {
			return err
		}
	}
	counted := s.options.Frames > 0
	s.stage.Paused = s.Paused
	s.window.lockPointer(!counted && !s.Paused && (s.LockPointer || s.Camera == nil && s.stage.WantsPointer()))
	if s.Paused {
		s.stage.Steer(&input.State{}, 0)
		_, err = s.Game.Advance(0) // assets go on reloading
		return err
	}
	if s.stage.Steer(&s.Input, seconds); counted {
		return s.Game.Step(1)
	}
	_, err = s.Game.Advance(seconds)
	return err
}

func (s *session) draw() error {
	s.stage.aim(&s.frame, s.Camera)
	s.canvas.begin(s.frame.Width, s.frame.Height, s.window.scale())
	if s.drawHUD(); s.options.Draw != nil {
		s.options.Draw(&s.Player, &s.canvas)
	}
	s.drawNotices()
	defer s.stage.BeginDraw(s.Camera == nil)()
	return s.renderer.Show(&s.frame, s.canvas.lists(s.renderer)...)
}

// writeScreenshot draws the last frame again, in full where the window showed a draft.
func (s *session) writeScreenshot(out io.Writer) error {
	if s.frame.World == nil {
		return errors.New("the window was closed before its first frame")
	}
	if s.frame.Quality == view.Auto {
		s.frame.Quality = view.High // as in `diorama render`, on every device
	}
	defer s.stage.BeginDraw(s.Camera == nil)()
	picture, err := s.renderer.Image(&s.frame)
	if err != nil {
		return err
	}
	s.canvas.overlay.DrawOn(picture)
	return png.Encode(out, picture)
}
