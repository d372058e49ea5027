package desktop

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/render/view"
)

// NewSurface returns a picture for a panel to show. Attach a renderer first.
func (d *Desktop) NewSurface() view.Surface {
	return lastFrameSurface{d.presenter.renderer.NewViewport()}
}

// lastFrameSurface draws only in the last of the frames that build makes, as no other is shown.
// A held key queues an event many times a second, so a slow picture would otherwise make the next one slower still.
type lastFrameSurface struct{ view.Surface }

func (s lastFrameSurface) Draw(frame *view.Frame) (texture uint64, again bool, err error) {
	if !hasQueuedInput() {
		return s.Surface.Draw(frame)
	}
	texture, _, err = s.Surface.Draw(&view.Frame{}) // which has no area to draw
	return texture, true, err
}

func hasQueuedInput() bool { return imgui.CurrentContext().InputEventsQueue().Size > 0 }
