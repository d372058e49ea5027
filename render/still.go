package render

import (
	"fmt"
	"image"
	"time"

	"github.com/diorama-editor/diorama/render/view"
)

// The limits of one image.
const (
	maxSide   = 16384
	maxPixels = 8192 * 8192
)

// CheckSize refuses the size of an image that cannot be rendered.
func CheckSize(width, height int) error {
	if min(width, height) < 1 || max(width, height) > maxSide || width*height > maxPixels {
		return fmt.Errorf("cannot render %dx%d: a side may be 1 to %d pixels, and the whole as large as 8192x8192", width, height, maxSide)
	}
	return nil
}

// Samples is the number of samples a pixel that the device uses when asked for wanted.
func (r *Renderer) Samples(wanted int) int {
	if r.gpu == nil {
		return 1
	}
	return r.gpu.Limits.Samples(wanted)
}

var _ view.Imager = (*Renderer)(nil)

func (r *Renderer) stillViewport(frame *view.Frame) (*Viewport, error) {
	if err := CheckSize(frame.Width, frame.Height); err != nil {
		return nil, err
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

// ForgetImage frees what Image and Measure keep to draw the next picture sooner:
// the last world with its assets and indirect light, and the picture's buffers.
func (r *Renderer) ForgetImage() {
	if r.still != nil {
		r.still.Close()
		r.still = nil
	}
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
