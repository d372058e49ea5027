package render

import (
	"fmt"
	"image"
	"time"

	"github.com/diorama-editor/diorama/internal/view"
)

// MaxPixels is the most that one image may have.
const MaxPixels = 8192 * 8192

var _ view.Imager = (*Renderer)(nil)

func (r *Renderer) stillViewport(frame *view.Frame) (*Viewport, error) {
	if frame.Width < 1 || frame.Height < 1 || frame.Width > MaxPixels/frame.Height {
		return nil, fmt.Errorf("cannot render %dx%d: an image has at least one pixel and at most as many as 8192x8192", frame.Width, frame.Height)
	}
	if r.still == nil {
		r.still = r.NewViewport()
	}
	return r.still, nil
}

// Image draws a frame in full and returns its pixels. Assets that are still
// loading are left out, so wait for the library first.
func (r *Renderer) Image(frame *view.Frame) (pixels *image.NRGBA, err error) {
	v, err := r.stillViewport(frame)
	if err != nil {
		return nil, err
	}
	err = r.attempt(func() (err error) {
		if err = v.update(frame, final); err == nil {
			pixels, err = r.gpu.Read(v.picture.result)
		}
		return err
	})
	return pixels, err
}

// Measure draws a frame with nothing reused from the last picture, shadow maps
// included, and returns how long it took until the GPU was done.
func (r *Renderer) Measure(frame *view.Frame) (time.Duration, view.Stats, error) {
	v, err := r.stillViewport(frame)
	if err != nil {
		return 0, view.Stats{}, err
	}
	start := time.Now()
	err = r.attempt(func() error {
		if err := v.update(frame, fromScratch); err != nil {
			return err
		}
		return r.gpu.Wait()
	})
	return time.Since(start), v.Stats(), err
}
