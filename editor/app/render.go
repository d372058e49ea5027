package app

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"io"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/framing"
	"github.com/diorama-editor/diorama/editor/internal/preview"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/anim"
	"github.com/diorama-editor/diorama/internal/anim/timeline"
	"github.com/diorama-editor/diorama/internal/base/atomicfile"
	"github.com/diorama-editor/diorama/player"
	"github.com/diorama-editor/diorama/render/view"
)

// pictureFlags are shared by the command line's render and the script command.
type pictureFlags struct {
	Size     string   `placeholder:"WxH" help:"The image's size in pixels (default: 1280x720, and 480x480 for a GIF)."`
	Quality  string   `default:"high" enum:"low,medium,high,ultra" help:"One of ${enum} (default: ${default}, on every device)."`
	MSAA     *int     `placeholder:"N" help:"Samples a pixel: 1, 2, 4, 8 or 16 (default: by quality)."`
	Camera   string   `placeholder:"NAME" help:"The camera to look through (default: the one that a timeline has cut to, else the primary one, else everything is framed)."`
	Clip     string   `placeholder:"INDEX_OR_NAME" help:"Pose the models with this clip."`
	Timeline string   `placeholder:"ENTITY" help:"Play this entity's timeline, even if it waits for a trigger, and film its length."`
	FPS      *float64 `placeholder:"N" help:"Frames a second (default: 25 for a GIF, 30 for numbered images)."`
	Time     *float64 `placeholder:"SECONDS" help:"Pose the models and timelines at this time, and show water, scrolling and flicker as they are then."`
	Sheet    bool     `help:"Draw the clip or timeline as a contact sheet."`
	Mode     string   `default:"lit" enum:"lit,unlit,wireframe,normals,levels,indirect,base-color,roughness,metallic,uv" help:"One of ${enum}."`
	Grid     bool     `help:"Draw the editor's grid."`

	FullDetail bool `help:"Draw every triangle in the frustum, with no levels of detail and no occlusion culling."`
}

type renderCommand struct {
	File    string       `arg:"" help:"A scene, a project folder or a model."`
	Output  string       `short:"o" placeholder:"OUT.png" help:"The image to write: .png, .jpg, or .gif for a whole clip or timeline. A name with #### or %04d gives numbered frames."`
	Picture pictureFlags `embed:""`
	Frames  *int         `placeholder:"N" help:"Time N complete frames after warming up."`
	Moving  bool         `help:"Turn the camera and advance the animators before each timed frame."`
	JSON    bool         `help:"Print the times as JSON."`
}

const maxTimedFrames = 100_000

func (c *renderCommand) Run(in *invocation) error {
	frame, err := c.Picture.frame(c.Output)
	switch {
	case err != nil:
		return usageError{err}
	case c.Output == "" && c.Frames == nil:
		return usageError{errors.New("render needs -o OUT.png, or --frames N")}
	case c.Frames != nil && (*c.Frames < 1 || *c.Frames > maxTimedFrames):
		return usageError{fmt.Errorf("--frames must be from 1 to %d", maxTimedFrames)}
	case c.JSON && c.Frames == nil:
		return usageError{errors.New("--json prints the times of --frames N, which is missing")}
	case c.Moving && c.Frames == nil:
		return usageError{errors.New("--moving moves the frames of --frames N, which is missing")}
	}
	s, d, err := in.openToRead(c.File)
	if err != nil {
		return err
	}
	defer s.close()
	film, err := s.setUpFilm(d, &c.Picture, frame, c.Output)
	if err != nil {
		return err
	}
	if c.Frames != nil {
		report, err := timeFrames(s.opened, film.Frame, *c.Frames, c.Moving)
		if err != nil {
			return err
		}
		if err := report.print(in.stdout, c.JSON); err != nil {
			return err
		}
	}
	if c.Output == "" {
		return nil
	}
	return writePicture(film, &c.Picture, c.Output)
}

func (s *session) runRenderAction(d *core.Document, args core.Args) (any, error) {
	if len(args.Words) == 0 && s.host != nil {
		s.askWhereToRender(d)
		return nil, nil
	}
	var line struct {
		View    bool
		Output  string       `arg:""`
		Picture pictureFlags `embed:""`
	}
	if _, err := kong.Must(&line, kong.NoDefaultHelp()).Parse(args.Words); err != nil {
		return nil, fmt.Errorf("%w; %w", err, args.Usage())
	}
	frame, err := line.Picture.frame(line.Output)
	if err != nil {
		return nil, err
	}
	film, err := s.setUpFilm(d, &line.Picture, frame, line.Output)
	if err != nil {
		return nil, err
	}
	if s.host != nil { // a script is likely to render again, but a window goes on for hours
		defer s.opened.ForgetImage()
	}
	if line.View {
		film.Frame.Camera, film.Camera, film.Fit = s.tools.View(d).Camera(), nil, false
	}
	return nil, writePicture(film, &line.Picture, line.Output)
}

// askWhereToRender renders what the viewport sees to a file that the user picks.
func (s *session) askWhereToRender(d *core.Document) {
	s.host.ChooseFile(kit.FileRequest{
		Title: "Render Image", Mode: kit.SaveFile, Button: "Render", Dir: filepath.Dir(d.Path()), Name: d.Title() + ".png", Suffixes: []string{".png", ".jpg"},
		Done: func(path string) {
			if s.editor.Do("render", path, "--view", "--size", "1920x1080") {
				s.editor.Log.Info("Rendered %s.", path)
			}
		},
	})
}

var frameNumber = regexp.MustCompile(`###+|%0[1-9]d|%d`)

// isNumbered reports whether an image's name has a place for the number of a frame.
func isNumbered(path string) bool {
	return extensionOf(path) != ".gif" && frameNumber.MatchString(filepath.Base(path))
}

func numberedName(path string, number int) string {
	folder, name := filepath.Split(path)
	return folder + frameNumber.ReplaceAllStringFunc(name, func(place string) string {
		if place[0] == '#' {
			return fmt.Sprintf("%0*d", len(place), number)
		}
		return fmt.Sprintf(place, number)
	})
}

// filmsSequence reports whether the flags and the name ask for an image of each frame.
func (f *pictureFlags) filmsSequence(path string) bool {
	return isNumbered(path) && f.Time == nil && !f.Sheet
}

func extensionOf(path string) string { return strings.ToLower(filepath.Ext(path)) }

// frame checks the flags, and returns the part of a frame that they alone decide.
func (f *pictureFlags) frame(output string) (frame view.Frame, err error) {
	isGIF, numbered := extensionOf(output) == ".gif", isNumbered(output)
	switch {
	case output != "" && !slices.Contains([]string{".png", ".jpg", ".jpeg", ".gif"}, extensionOf(output)):
		return frame, fmt.Errorf("cannot write %s: the name must end in .png, .jpg or .gif", output)
	case f.MSAA != nil && !slices.Contains([]int{1, 2, 4, 8, 16}, *f.MSAA):
		return frame, fmt.Errorf("--msaa must be 1, 2, 4, 8 or 16, not %d", *f.MSAA)
	case f.Time != nil && math.IsNaN(*f.Time):
		return frame, errors.New("--time must be a number")
	case f.FPS != nil && !(*f.FPS >= 1 && *f.FPS <= 1000) || f.FPS != nil && isGIF && *f.FPS > 50:
		return frame, errors.New("--fps must be from 1 to 1000, and at most 50 for a GIF")
	case f.FPS != nil && !isGIF && !numbered:
		return frame, errors.New("--fps is for a GIF, or for numbered images such as frame-####.png")
	case f.Timeline != "" && f.Clip != "":
		return frame, errors.New("--clip and --timeline each choose what plays; give one")
	case f.Sheet && isGIF:
		return frame, errors.New("a contact sheet is one image; write it to a .png")
	case f.Time != nil && (f.Sheet || isGIF):
		return frame, errors.New("--time picks one moment, but a GIF or a sheet shows the whole clip")
	}
	frame = view.Frame{Width: 1280, Height: 720, FullDetail: f.FullDetail, Editor: view.EditorOptions{Grid: f.Grid}}
	if isGIF {
		frame.Width, frame.Height = 480, 480
	}
	if f.Time != nil {
		frame.Time = *f.Time
	}
	if f.MSAA != nil {
		frame.MSAA = *f.MSAA
	}
	if f.Size != "" {
		var size player.Size
		if err := size.UnmarshalText([]byte(f.Size)); err != nil {
			return frame, fmt.Errorf("--size %w", err)
		}
		frame.Width, frame.Height = size.Width, size.Height
	}
	if frame.Quality, err = view.ParseQuality(f.Quality); err != nil {
		return frame, err
	}
	frame.Mode, err = view.ParseMode(f.Mode)
	return frame, err
}

// setUpFilm loads, poses and frames a document's world, and opens the renderer.
func (s *session) setUpFilm(d *core.Document, flags *pictureFlags, frame view.Frame, output string) (*preview.Film, error) {
	d.LoadAssets()
	frame.World, frame.Library = d.World(), d.Library()
	warnings := framing.Load(frame.World, frame.Library)
	warnings = append(warnings, anim.Attach(frame.World, frame.Library)...)
	posed := flags.Clip != "" || flags.Time != nil || flags.Timeline != ""
	if s.purpose != forReading && (posed || flags.Sheet || extensionOf(output) == ".gif" || isNumbered(output)) {
		frame.World = frame.World.Clone() // the document lives on, and keeps its poses
	}
	film := &preview.Film{Clip: flags.Clip}
	if flags.FPS != nil {
		film.Rate = *flags.FPS
	}
	if flags.Timeline != "" {
		e, err := d.Resolve(flags.Timeline)
		t := timeline.Store(frame.World).Mut(e)
		if err == nil && t == nil {
			err = fmt.Errorf("%q has no timeline", flags.Timeline)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", d.Title(), err)
		}
		t.Autoplay, film.Length = true, timeline.Duration(t)/cmp.Or(t.Speed, 1)
	}
	if posed {
		seconds := 0.0
		if flags.Time != nil {
			seconds = *flags.Time
		}
		more, err := anim.PoseWorld(frame.World, frame.Library, flags.Clip, seconds)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", d.Title(), err)
		}
		warnings = append(warnings, more...)
	}
	slices.Sort(warnings)
	warnings = slices.Compact(warnings)
	for _, warning := range warnings {
		s.editor.Log.Add(core.LevelWarning, warning)
	}

	film.Camera = func(w *engine.World) ecs.Entity { return cmp.Or(anim.CutCamera(w), framing.PrimaryCamera(w)) }
	camera := film.Camera(frame.World)
	if flags.Camera != "" {
		var err error
		if camera, err = d.Resolve(flags.Camera); err == nil && !frame.World.Cameras.Has(camera) {
			err = fmt.Errorf("%q is not a camera", flags.Camera)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w; %s", d.Title(), err, framing.CameraNames(frame.World))
		}
		film.Camera = func(*engine.World) ecs.Entity { return camera }
	}
	if camera != 0 {
		frame.Camera = view.FromEntity(frame.World, camera)
	} else {
		frame.Camera = framing.Framed(framing.Bounds(frame.World, frame.Library), frame.Width, frame.Height)
	}
	renderer, err := s.renderer()
	if err != nil {
		return nil, err
	}
	if samples := renderer.Samples(frame.MSAA); samples < frame.MSAA {
		s.editor.Log.Warn("this device cannot take %d samples a pixel; using %d", frame.MSAA, samples)
	}
	frame.Overlay = &view.Overlay{Lines: preview.BareBones(frame.World, frame.Library)}
	film.Warn = func(message string) {
		if !slices.Contains(warnings, message) {
			s.editor.Log.Add(core.LevelWarning, message)
		}
	}
	film.Imager, film.Frame, film.Fit = renderer, frame, camera == 0
	return film, nil
}

func writePicture(film *preview.Film, flags *pictureFlags, path string) error {
	if flags.filmsSequence(path) {
		return film.Sequence(func(number int, picture *image.NRGBA) error {
			return atomicfile.Write(numberedName(path, number), func(w io.Writer) error { return encodePicture(w, picture, path) })
		})
	}
	draw := func() (*image.NRGBA, error) { return film.Imager.Image(&film.Frame) }
	if flags.Sheet {
		draw = film.Sheet
	}
	// The file is opened first, so that a wrong path fails before the work.
	return atomicfile.Write(path, func(w io.Writer) error {
		if extensionOf(path) == ".gif" {
			return film.GIF(w)
		}
		picture, err := draw()
		if err != nil {
			return err
		}
		return encodePicture(w, picture, path)
	})
}

func encodePicture(w io.Writer, picture image.Image, path string) error {
	if extensionOf(path) == ".png" {
		return png.Encode(w, picture)
	}
	return jpeg.Encode(w, picture, &jpeg.Options{Quality: 92})
}
