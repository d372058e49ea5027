package preview

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/preview/flipbook"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/anim"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/anim/timeline"
	"github.com/diorama-editor/diorama/render/view"
)

const (
	gifRate            = 25 // frames a second, which GIF's hundredths hold exactly
	sequenceRate       = 30
	mostSequenceFrames = 100_000
	// A long or large GIF gets fewer frames a second, to stay within these.
	mostGIFFrames = 300
	mostGIFBytes  = 512 << 20
	sheetCells    = 12
)

// Film renders the animation of a world without a window. It leaves the world posed.
type Film struct {
	Imager view.Imager
	Frame  view.Frame
	// Clip is a name or index. When it is empty a scene plays its animators and timelines, and a model its idle or first clip.
	Clip string
	// Fit moves the camera so that the whole motion is in view.
	Fit bool
	// Camera, unless it is nil, gives the entity to look through at each moment, or zero for the frame's own camera.
	Camera func(*engine.World) ecs.Entity
	// Length, unless it is zero, is how many seconds of a scene's timelines to film.
	Length float64
	// Rate is the frames a second. Zero is the usual one.
	Rate float64
	// Warn is told once of each problem that does not stop the film.
	Warn func(message string)

	warned []string
}

type moment struct {
	clip    string
	seconds float64
	caption string
}

// GIF writes one cycle of the animation as a repeating GIF.
func (f *Film) GIF(out io.Writer) error {
	clip, seconds, err := f.cycle()
	if err != nil {
		return err
	}
	most := min(mostGIFFrames, mostGIFBytes/(4*max(f.Frame.Width*f.Frame.Height, 1)))
	moments := make([]moment, max(int(min(math.Round(seconds*cmp.Or(f.Rate, gifRate)), float64(most))), 1))
	for i := range moments {
		moments[i] = moment{clip: clip, seconds: seconds * float64(i) / float64(len(moments))}
	}
	var pictures []*image.NRGBA
	if err := f.render(moments, f.Frame, func(_ int, picture *image.NRGBA) error {
		pictures = append(pictures, picture)
		return nil
	}); err != nil {
		return err
	}
	return flipbook.WriteGIF(out, pictures, seconds)
}

// Sequence hands over the frames of one cycle in turn, from its start up to its end.
func (f *Film) Sequence(take func(number int, picture *image.NRGBA) error) error {
	clip, seconds, err := f.cycle()
	if err != nil {
		return err
	}
	rate := cmp.Or(f.Rate, sequenceRate)
	last := math.Floor(seconds*rate + 1e-3)
	if last >= mostSequenceFrames {
		return fmt.Errorf("%.4g s at %g frames a second is beyond the limit of %d frames", seconds, rate, mostSequenceFrames)
	}
	moments := make([]moment, int(last)+1)
	for i := range moments {
		moments[i] = moment{clip: clip, seconds: float64(i) / rate}
	}
	return f.render(moments, f.Frame, take)
}

// Sheet returns a contact sheet of the frame's size: the clip from its start to its
// end or, when no clip is named and a lone model has several, a moment of each.
func (f *Film) Sheet() (*image.NRGBA, error) {
	clip, seconds, err := f.cycle()
	if err != nil {
		return nil, err
	}
	var moments []moment
	if sets := f.clipSets(); f.Clip == "" && clip != "" && len(sets) == 1 && len(sets[0].Clips) > 1 {
		for _, c := range sets[0].Clips {
			moments = append(moments, moment{c.Name, float64(c.Clip().Duration) * 0.4, c.Name})
		}
	} else {
		for i := range sheetCells {
			at := seconds * float64(i) / (sheetCells - 1)
			moments = append(moments, moment{clip, at, fmt.Sprintf("%.3f s", at)})
		}
	}
	sheet, err := flipbook.NewSheet(image.Pt(f.Frame.Width, f.Frame.Height), len(moments))
	if err != nil {
		return nil, fmt.Errorf("%w; give a larger --size", err)
	}
	cell := f.Frame
	cell.Width, cell.Height = sheet.CellSize().X, sheet.CellSize().Y
	return sheet.Image, f.render(moments, cell, func(i int, picture *image.NRGBA) error {
		sheet.Set(i, picture, moments[i].caption)
		return nil
	})
}

// clipSets returns the clips of each distinct model of the world that has any.
func (f *Film) clipSets() (sets []*anim.ClipSet) {
	seen := map[*assets.Model]bool{}
	for _, e := range f.Frame.World.Models.Entities() {
		if m := f.Frame.World.Geometry(e, f.Frame.Library); m != nil && len(m.Clips) > 0 && !seen[m.Whole()] {
			seen[m.Whole()], sets = true, append(sets, anim.ClipsOf(f.Frame.Library, m, nil))
		}
	}
	return sets
}

// cycle returns the clip to pose with, which is empty for the animators' own, and how long it takes to repeat.
func (f *Film) cycle() (clip string, seconds float64, err error) {
	w, library := f.Frame.World, f.Frame.Library
	if err := f.pose(moment{clip: f.Clip}); err != nil {
		return "", 0, err
	}
	timelines := timeline.Store(w)
	if f.Clip == "" && timelines.Len() > 0 {
		if seconds = f.timelinesLength(); seconds > 0 {
			return "", seconds, nil
		}
	}
	if w.Skinnings.Len() == 0 {
		return "", 0, errors.New("nothing in it is animated: it needs a timeline or a model with a clip, and in a scene an animator or --clip")
	}
	if clip = f.Clip; clip == "" && w.Animators.Len() == 0 && timelines.Len() == 0 {
		clip = openingClip(f.clipSets()[0])
	}
	var manager anim.Manager
	for _, e := range w.Skinnings.Entities() {
		a := engine.Animator{Clip: clip, Speed: 1}
		if own := w.Animators.Get(e); own != nil && clip == "" {
			a = *own
		} else if own != nil {
			a.Source, a.Sources = own.Source, own.Sources
		}
		var player anim.Player
		if model := w.Geometry(e, library); model != nil && manager.Play(&player, library, model, &a, nil) == nil {
			seconds = max(seconds, player.Period())
		}
	}
	return clip, seconds, nil
}

// timelinesLength is how long the longest of the timelines that play takes. When nothing
// else moves, it has those play that would wait for a trigger.
func (f *Film) timelinesLength() (seconds float64) {
	store := timeline.Store(f.Frame.World)
	plays := func(t engine.Timeline) bool { return t.Autoplay && timeline.Duration(&t) > 0 }
	all := f.Frame.World.Skinnings.Len() == 0 && !slices.ContainsFunc(store.Values(), plays)
	for _, e := range store.Entities() {
		t := store.Mut(e)
		if t.Autoplay = t.Autoplay || all; t.Autoplay && t.Speed > 0 {
			seconds = max(seconds, timeline.Duration(t)/t.Speed)
		}
	}
	return cmp.Or(f.Length, seconds)
}

func (f *Film) pose(s moment) error {
	warnings, err := anim.PoseWorld(f.Frame.World, f.Frame.Library, s.clip, s.seconds)
	for _, warning := range warnings {
		if f.Warn != nil && !slices.Contains(f.warned, warning) {
			f.warned = append(f.warned, warning)
			f.Warn(warning)
		}
	}
	f.Frame.World.Generate(f.Frame.Library) // a timeline may have changed a block or a spline
	return err
}

// render renders the moments. Those of one clip share a camera.
func (f *Film) render(moments []moment, frame view.Frame, take func(int, *image.NRGBA) error) (err error) {
	frame.Overlay = &view.Overlay{}
	for i, s := range moments {
		if f.Fit && (i == 0 || s.clip != moments[i-1].clip) {
			alike := slices.DeleteFunc(slices.Clone(moments), func(other moment) bool { return other.clip != s.clip })
			if frame.Camera, err = f.fit(alike, float64(frame.Width)/float64(frame.Height)); err != nil {
				return err
			}
		}
		if err := f.pose(s); err != nil {
			return err
		}
		frame := frame
		if f.Camera != nil && f.Camera(frame.World) != 0 {
			frame.Camera = view.FromEntity(frame.World, f.Camera(frame.World))
		}
		frame.Time = s.seconds
		frame.Overlay.Lines = BareBones(frame.World, frame.Library)
		picture, err := f.Imager.Image(&frame)
		if err != nil {
			return err
		}
		if err := take(i, picture); err != nil {
			return err
		}
	}
	return nil
}

// fit frames the moments by a box along the camera's own axes, which wastes less of the picture than one along the world's.
func (f *Film) fit(moments []moment, aspect float64) (view.Camera, error) {
	w, camera, all := f.Frame.World, f.Frame.Camera, geom.EmptyBox()
	turn := camera.Rotation
	toView := geom.TRS(mgl64.Vec3{}, turn.Conjugate(), mgl64.Vec3{1, 1, 1})
	for i, s := range moments {
		if err := f.pose(s); err != nil {
			return camera, err
		}
		entities := w.Skinnings.Entities()
		if i == 0 || w.Attachments.Len() > 0 || timeline.Store(w).Len() > 0 {
			entities = slices.Collect(w.Drawn())
		}
		for _, e := range entities {
			place := toView.Mul(*w.Matrix(e))
			if pose := w.Skinnings.Get(e); pose != nil {
				all = all.Union(posedExtent(pose, &place, w.Skinnings.Len()))
			} else if model := w.Geometry(e, f.Frame.Library); model != nil {
				all = all.Union(Extent(model, nil).Transform(&place))
			}
		}
	}
	camera.Rotation = mgl64.QuatIdent()
	camera = camera.Framing(all, aspect)
	camera.Position, camera.Rotation = turn.Rotate(camera.Position), turn
	return camera, nil
}

// posedExtent encloses one of a number of poses, moved by a matrix. A pose's own
// bounds are roomy, so the triangles are measured when they are few enough.
func posedExtent(pose *engine.Skinning, place *geom.Affine, poses int) geom.Box {
	const mostTriangles = 100_000
	switch {
	case pose.Bounds.IsEmpty():
		return Extent(pose.Model, pose).Transform(place)
	case pose.Model.Triangles()*poses > mostTriangles:
		return pose.Bounds.Transform(place)
	}
	box := geom.EmptyBox()
	for triangle := range anim.Triangles(pose.Model, pose) {
		for _, corner := range triangle {
			box = box.Extend(place.Point(corner))
		}
	}
	return box
}

// BareBones draws the skeletons of the animated models that have no mesh, which would otherwise show nothing.
func BareBones(w *engine.World, library *assets.Library) view.Lines {
	var o view.Overlay
	for _, e := range w.Models.Entities() {
		model := w.Geometry(e, library)
		if model == nil || !model.Whole().Bounds.IsEmpty() || len(model.Clips) == 0 && !w.Animators.Has(e) {
			continue
		}
		placed := func(node int) geom.Affine { return w.Matrix(e).Mul(nodeMatrix(model, w.Skinnings.Get(e), node)) }
		for node := range model.Nodes {
			if parent := model.Nodes[node].Parent; parent != assets.None {
				joint, tip := placed(parent), placed(node)
				drawBone(&o, &joint, tip.Translation(), selectedColor)
			}
		}
	}
	return o.TopLines
}
