package render

import (
	"github.com/diorama-editor/diorama/render/internal/vk"
	"github.com/diorama-editor/diorama/render/view"
)

// Show draws a frame that has the window's size to the window, with any lists of
// 2D triangles, such as a HUD, on top.
func (r *Renderer) Show(frame *view.Frame, over ...UIList) error {
	if r.whole == nil {
		r.whole = r.NewViewport()
	}
	texture, _, err := r.whole.Draw(frame)
	if err != nil {
		return err
	}
	width, height, white := float32(frame.Width), float32(frame.Height), [4]uint8{255, 255, 255, 255}
	picture := UIList{
		Vertices: vk.Bytes([]uiVertex{{0, 0, 0, 0, white}, {width, 0, 1, 0, white}, {width, height, 1, 1, white}, {0, height, 0, 1, white}}),
		Indices:  []uint16{0, 1, 2, 0, 2, 3},
		Commands: []UICommand{{Clip: [4]float32{0, 0, width, height}, Texture: TextureID(texture), Count: 6}},
	}
	return r.Present(&UIFrame{Width: frame.Width, Height: frame.Height, Lists: append([]UIList{picture}, over...)})
}
