package desktop

import (
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit/kittest"
	"github.com/diorama-editor/diorama/render/view"
)

type countingSurface struct {
	view.Surface
	pictures int
}

func (s *countingSurface) Draw(frame *view.Frame) (texture uint64, again bool, err error) {
	if frame.Width > 0 {
		s.pictures++
	}
	return 1, false, nil
}

type picturePanel struct{ surface view.Surface }

func (picturePanel) Title() string        { return "Viewport" }
func (picturePanel) Place() (p kit.Place) { return p }
func (p picturePanel) Draw()              { _, _, _ = p.surface.Draw(&view.Frame{Width: 8, Height: 8}) }

func TestQueuedInputCostsOnePicture(t *testing.T) {
	h, counted := kittest.New(t), &countingSurface{}
	h.Show(picturePanel{lastFrameSurface{counted}})
	for i := range 10 {
		imgui.CurrentIO().AddMouseButtonEvent(2, i%2 == 0)
	}
	frames := 0
	for counted.pictures = 0; hasQueuedInput(); frames++ {
		h.Frame()
	}
	if frames < 5 || counted.pictures != 1 {
		t.Errorf("%d frames drew %d pictures", frames, counted.pictures)
	}
}
