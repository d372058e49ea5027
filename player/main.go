package player

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/base/platform"
	"github.com/diorama-editor/diorama/render"
	"github.com/diorama-editor/diorama/render/view"
)

// Settings are the choices that [Main] also takes as flags.
type Settings struct {
	Scene      string     `placeholder:"PATH" help:"The scene to begin with, by its path in the project (default: the main scene)."`
	Size       Size       `placeholder:"WxH" help:"The window's size (default: 1280x720)."`
	Fullscreen bool       `help:"Fill the screen. F11 switches."`
	Quality    string     `placeholder:"NAME" help:"One of low, medium, high and ultra (default: by the device)."`
	Frames     FrameCount `placeholder:"N" help:"Exit after N frames, each of which runs exactly one tick."`
	Screenshot string     `placeholder:"OUT.png" help:"Write the last frame to this file."`
	// GPU chooses a device as [render.Options] does.
	GPU string `kong:"-"`
}

// FrameCount is a number of frames. Zero is no limit.
type FrameCount int

// UnmarshalText reads a count that is a limit.
func (n *FrameCount) UnmarshalText(text []byte) error {
	count, err := strconv.Atoi(string(text))
	if *n = FrameCount(count); err != nil || count < 1 {
		return fmt.Errorf("%q is not a number of frames, which is at least 1", text)
	}
	return nil
}

// Size is a width and a height in pixels.
type Size struct{ Width, Height int }

// UnmarshalText reads a size such as 1280x720.
func (s *Size) UnmarshalText(text []byte) error {
	first, second, _ := strings.Cut(strings.NewReplacer("X", "x", "×", "x").Replace(string(text)), "x")
	width, widthErr := strconv.Atoi(strings.TrimSpace(first))
	height, heightErr := strconv.Atoi(strings.TrimSpace(second))
	if widthErr != nil || heightErr != nil {
		return fmt.Errorf("%q is not a width and a height, such as 1280x720", text)
	}
	*s = Size{width, height}
	return render.CheckSize(width, height)
}

// Validate says why a game cannot run with the settings.
func (s Settings) Validate() error {
	switch {
	case s.Frames < 0:
		return errors.New("the number of frames cannot be negative")
	case s.Screenshot != "" && !strings.EqualFold(filepath.Ext(s.Screenshot), ".png"):
		return fmt.Errorf("cannot write %s: the name must end in .png", s.Screenshot)
	case s.Size != Size{}:
		if err := render.CheckSize(s.Size.Width, s.Size.Height); err != nil {
			return err
		}
	}
	_, err := s.quality()
	return err
}

func (s Settings) quality() (view.Quality, error) {
	return view.ParseQuality(cmp.Or(s.Quality, view.Auto.String()))
}

// Or fills the settings that are zero from others.
func (s Settings) Or(others Settings) Settings {
	return Settings{
		Scene: cmp.Or(s.Scene, others.Scene), Size: cmp.Or(s.Size, others.Size), Fullscreen: s.Fullscreen || others.Fullscreen,
		Quality: cmp.Or(s.Quality, others.Quality), Frames: cmp.Or(s.Frames, others.Frames),
		Screenshot: cmp.Or(s.Screenshot, others.Screenshot), GPU: cmp.Or(s.GPU, others.GPU),
	}
}

// Main is [Run] as a whole program. The command line may give a path and any of the [Settings],
// which take the place of those in the options. It exits with 0, with 1 after a failure, or with 2 for wrong usage.
func Main(options Options) {
	var line struct {
		Path     string   `arg:"" optional:"" help:"A scene, a project folder or a baked zip to play instead."`
		Settings Settings `embed:""`
		GPU      string   `placeholder:"NAME" help:"The Vulkan device, by its number or part of its name."`
	}
	parser := kong.Must(&line, kong.Description("Plays the game. Ctrl+Q quits."))
	if _, err := parser.Parse(os.Args[1:]); err != nil {
		parser.Errorf("%v", err)
		os.Exit(2)
	}
	if line.Settings.GPU = line.GPU; line.Path != "" {
		options.Path, options.Files = line.Path, nil
	}
	options.Settings = line.Settings.Or(options.Settings)
	unheard := platform.LeaveOwnConsole()
	if err := Run(options); err != nil {
		if failure, ok := errors.AsType[*engine.PanicError](err); ok {
			fmt.Fprintf(os.Stderr, "%s\n", failure.Stack)
		}
		if fmt.Fprintln(os.Stderr, err); unheard {
			platform.Alert(cmp.Or(options.Title, "The game stopped"), err.Error())
		}
		os.Exit(1)
	}
	os.Exit(0)
}
