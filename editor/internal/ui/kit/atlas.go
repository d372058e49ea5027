package kit

import (
	"unsafe"

	"github.com/AllenDang/cimgui-go/imgui"
)

// AtlasTextures lists ImGui's own textures. After each frame a backend serves their requests.
func AtlasTextures() []*imgui.TextureData {
	list := imgui.CurrentPlatformIO().Textures()
	if list.Size == 0 {
		return nil
	}
	textures := make([]*imgui.TextureData, list.Size)
	for i, pointer := range unsafe.Slice((*unsafe.Pointer)(unsafe.Pointer(list.Data.CData)), list.Size) {
		textures[i] = imgui.NewTextureDataFromC(pointer)
	}
	return textures
}
