package desktop

import (
	"hash/maphash"
	"image"
	"image/draw"
	"unsafe"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/render"
)

// presenter hands ImGui's frames and textures to the renderer.
type presenter struct {
	renderer *render.Renderer
	frame    render.UIFrame
	hasher   maphash.Hash
	// shown and version identify what the window shows.
	shown, version uint64
}

// Add implements kit.Textures.
func (p *presenter) Add(img *image.NRGBA) (imgui.TextureID, error) {
	size := img.Rect.Size()
	if img.Stride != 4*size.X {
		packed := image.NewNRGBA(image.Rectangle{Max: size})
		draw.Draw(packed, packed.Rect, img, img.Rect.Min, draw.Src)
		img = packed
	}
	return imgui.TextureID(p.renderer.NewTexture(size.X, size.Y, img.Pix[:4*size.X*size.Y])), nil
}

// Remove implements kit.Textures.
func (p *presenter) Remove(id imgui.TextureID) { p.renderer.FreeTexture(render.TextureID(id)) }

// serveAtlas carries out what ImGui asked of its font textures in the last frame.
func (p *presenter) serveAtlas() {
	for _, texture := range kit.AtlasTextures() {
		id := render.TextureID(texture.TexID())
		pixels := func() []byte { return kit.Bytes(texture.Pixels(), int(texture.SizeInBytes())) }
		switch texture.Status() {
		case imgui.TextureStatusWantCreate:
			texture.SetTexID(imgui.TextureID(p.renderer.NewTexture(int(texture.Width()), int(texture.Height()), pixels())))
			texture.SetStatus(imgui.TextureStatusOK)
		case imgui.TextureStatusWantUpdates:
			p.renderer.UpdateTexture(id, pixels())
			texture.SetStatus(imgui.TextureStatusOK)
		case imgui.TextureStatusWantDestroy:
			p.renderer.FreeTexture(id)
			texture.SetTexID(0)
			texture.SetStatus(imgui.TextureStatusDestroyed)
		}
	}
}

// present shows the last frame, unless the window already shows the same and has not lost it.
func (p *presenter) present(width, height int, exposed bool) (shown bool, err error) {
	backdrop := kit.ColorBackdrop.Vec4()
	p.frame = render.UIFrame{Width: width, Height: height, Clear: [4]float32{backdrop.X, backdrop.Y, backdrop.Z, 1}, Lists: p.frame.Lists[:0]}
	for _, list := range imgui.CurrentDrawData().CommandLists() {
		vertices, vertexBytes := list.GetVertexBuffer()
		indices, indexBytes := list.GetIndexBuffer()
		converted := render.UIList{Vertices: unsafe.Slice((*byte)(vertices), vertexBytes), Indices: unsafe.Slice((*uint16)(indices), indexBytes/2)}
		for _, command := range list.Commands() {
			if command.ElemCount() == 0 {
				continue
			}
			clip := command.ClipRect()
			converted.Commands = append(converted.Commands, render.UICommand{
				Clip: [4]float32{clip.X, clip.Y, clip.Z, clip.W}, Texture: render.TextureID(command.TexID()),
				IndexOffset: int(command.IdxOffset()), VertexOffset: int(command.VtxOffset()), Count: int(command.ElemCount()),
			})
		}
		p.frame.Lists = append(p.frame.Lists, converted)
	}
	fingerprint := p.fingerprint()
	if !exposed && fingerprint == p.shown && p.renderer.Version() == p.version {
		return false, nil
	}
	// A change during Present, such as a rebuilt swapchain, calls for another.
	p.shown, p.version = fingerprint, p.renderer.Version()
	return true, p.renderer.Present(&p.frame)
}

func (p *presenter) fingerprint() uint64 {
	p.hasher.Reset()
	p.hash(bytesOf([]int{p.frame.Width, p.frame.Height}))
	for _, list := range p.frame.Lists {
		p.hash(list.Vertices)
		p.hash(bytesOf(list.Indices))
		p.hash(bytesOf(list.Commands))
	}
	return p.hasher.Sum64()
}

func (p *presenter) hash(data []byte) { _, _ = p.hasher.Write(data) } // a hash cannot fail

func bytesOf[T any](items []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(items))), len(items)*int(unsafe.Sizeof(*new(T))))
}
