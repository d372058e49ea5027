package shot

import (
	"errors"
	"fmt"
	"image"
	"io"
	"math"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/anim"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/flipbook"
	"github.com/diorama-editor/diorama/internal/view"
)

const (
	gifRate = 25 // frames a second
	// A long clip gets fewer frames a second, and then a large one too, so that
	// the frames fit in memory.
	maxGIFFrames = 250
	maxGIFPixels = 250 << 20
	sheetCells   = 12
)

// Film draws a clip at a run of times. It changes the poses in Frame's world.
type Film struct {
	Imager view.Imager
	Frame  view.Frame
	// Clip is as for [anim.PoseWorld].
	Clip string
	// Framing replaces Frame's camera by one that keeps the whole motion in view.
	Framing bool
}

// Duration is the length of the longest of the clips that would be filmed.
func (f *Film) Duration() (seconds float64, err error) {
	w, library := f.Frame.World, f.Frame.Library
	if _, err := anim.PoseWorld(w, library, f.Clip, 0); err != nil {
		return 0, err
	}
	found := false
	for _, e := range w.Skinnings.Entities() {
		if length, ok := f.lengthOf(w.Geometry(e, library), w.Animators.Get(e)); ok {
			seconds, found = max(seconds, length), true
		}
	}
	if !found {
		return 0, errors.New("there is no animation clip to show")
	}
	return seconds, nil
}

func (f *Film) lengthOf(model *assets.Model, animator *engine.Animator) (seconds float64, ok bool) {
	name, speed := f.Clip, 1.0
	if animator != nil && !animator.Source.IsZero() {
		model = f.Frame.Library.Model(animator.Source).Get()
	}
	if name == "" && animator != nil && animator.Speed != 0 {
		name, speed = animator.Clip, math.Abs(animator.Speed)
	}
	if model == nil || len(model.Clips) == 0 {
		return 0, false
	}
	index, err := anim.FindClip(model, name)
	if name == "" {
		index, err = 0, nil
	}
	if err != nil {
		return 0, false
	}
	return float64(model.Clips[index].Duration) / speed, true
}

// shoot draws count frames, step seconds apart.
func (f *Film) shoot(size image.Point, count int, step float64, each func(index int, picture *image.NRGBA)) error {
	frame := f.Frame
	frame.Width, frame.Height = size.X, size.Y
	pose := func(index int) error {
		_, err := anim.PoseWorld(frame.World, frame.Library, f.Clip, float64(index)*step)
		return err
	}
	if f.Framing {
		motion := geom.EmptyBox()
		for index := range count {
			if err := pose(index); err != nil {
				return err
			}
			motion = motion.Union(Bounds(frame.World, frame.Library))
		}
		frame.Camera = Framed(motion, size.X, size.Y)
	}
	for index := range count {
		if err := pose(index); err != nil {
			return err
		}
		picture, err := f.Imager.Image(&frame)
		if err != nil {
			return err
		}
		each(index, picture)
	}
	return nil
}

// WriteGIF writes the clip as a GIF that loops.
func (f *Film) WriteGIF(w io.Writer) error {
	seconds, err := f.Duration()
	if err != nil {
		return err
	}
	count := max(min(int(math.Round(min(seconds*gifRate, maxGIFFrames))), maxGIFPixels/(f.Frame.Width*f.Frame.Height)), 1)
	frames := make([]*image.NRGBA, count)
	keep := func(index int, picture *image.NRGBA) { frames[index] = picture }
	if err := f.shoot(image.Pt(f.Frame.Width, f.Frame.Height), count, seconds/float64(count), keep); err != nil {
		return err
	}
	return flipbook.WriteGIF(w, frames, seconds)
}

// Sheet draws the clip from its start to its end as a contact sheet of Frame's size.
func (f *Film) Sheet() (*image.NRGBA, error) {
	seconds, err := f.Duration()
	if err != nil {
		return nil, err
	}
	sheet, err := flipbook.NewSheet(image.Pt(f.Frame.Width, f.Frame.Height), sheetCells)
	if err != nil {
		return nil, err
	}
	step := seconds / (sheetCells - 1)
	return sheet.Image, f.shoot(sheet.CellSize(), sheetCells, step, func(index int, picture *image.NRGBA) {
		sheet.Set(index, picture, fmt.Sprintf("%.2f s", float64(index)*step))
	})
}
