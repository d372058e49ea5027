package kit

import (
	"unsafe"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
)

const textSize = 15

// Font is one of the editor's text styles.
type Font int

// The text styles.
const (
	Regular Font = iota
	Bold
	Mono
	Small
	Heading
	Display
	FontCount
)

// Face returns the style's ImGui font and its size at 100%.
func (f Font) Face() (*imgui.Font, float32) {
	style := [FontCount]struct {
		face int
		size float32
	}{Regular: {0, textSize}, Bold: {1, textSize}, Mono: {2, 14}, Small: {0, 13}, Heading: {1, 19}, Display: {1, 36}}[f]
	list := imgui.CurrentIO().Fonts().Fonts()
	faces := unsafe.Slice((*unsafe.Pointer)(unsafe.Pointer(list.Data.CData)), list.Size)
	return imgui.NewFontFromC(faces[style.face]), style.size
}

// PushFont switches the text style until imgui.PopFont.
func PushFont(f Font) { imgui.PushFont(f.Face()) }

// loadFonts adds the three faces, each with the icons and then the fallbacks merged in.
// It returns the C memory that they share, which must outlive the context.
func loadFonts(fallbacks [][]byte) (blocks []uintptr) {
	type source struct {
		address uintptr
		size    int32
	}
	load := func(data []byte) source {
		block := imgui.MemAlloc(uint64(len(data)))
		copy(Bytes(block, len(data)), data)
		blocks = append(blocks, block)
		return source{block, int32(len(data))}
	}
	atlas := imgui.CurrentIO().Fonts()
	add := func(s source, size float32, merge bool) {
		config := imgui.NewFontConfig()
		defer config.Destroy()
		config.SetMergeMode(merge)
		config.SetPixelSnapH(merge)
		config.SetRasterizerMultiply(1.12)
		atlas.AddFontFromMemoryTTFV(s.address, s.size, size, config, nil)
		// Said before adding, this would make ImGui copy the data for each face.
		sources := atlas.Sources()
		added := &unsafe.Slice(sources.Data.CData, sources.Size)[sources.Size-1]
		imgui.NewFontConfigFromC(added).SetFontDataOwnedByAtlas(false)
	}
	icons := load(iconFont())
	var others []source
	for _, data := range fallbacks {
		others = append(others, load(data))
	}
	for _, face := range [][]byte{goregular.TTF, gomedium.TTF, gomono.TTF} {
		add(load(face), textSize, false)
		add(icons, iconGrid, true)
		for _, other := range others {
			add(other, textSize+2, true)
		}
	}
	return blocks
}

// Bytes views C memory that ImGui handed out as an address.
func Bytes(address uintptr, size int) []byte {
	return unsafe.Slice(*(**byte)(unsafe.Pointer(&address)), size)
}
