package catalog

import (
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/diorama-editor/diorama/internal/asset/images"
)

// IsZip reports whether a name is that of a zip file.
func IsZip(name string) bool { return strings.EqualFold(path.Ext(name), ".zip") }

var advice = []struct{ endings, text string }{
	{".zip", "It is an archive: import it to unpack its models and textures."},
	{".rar .7z .tar .gz .tgz .xz .unitypackage", "Only zip archives can be imported: unpack it, and import the folder."},
	{".max .ma .mb .c4d .skp .3dm .ztl .zpr .hip .lwo .lxo .spp .vox .uasset", "It is another program's own file: export it from there as glTF or FBX."},
	{".usd .usda .usdc .usdz .abc .3ds .x .x3d .wrl .3mf .pmx .drc .step .stp .iges .igs .ifc .dxf .dwg", "This model format is not read: convert it to glTF or FBX."},
	{".psd .psb .kra .xcf .afphoto .sbsar .gif .avif .heic .jxl .svg .ktx .basis", "This image format is not read: save it as PNG, JPEG or EXR."},
}

// WhyUnread says in a sentence why a file of no known type is not an asset, and what to do about it.
func WhyUnread(name string) string {
	ending := strings.ToLower(path.Ext(name))
	for _, a := range advice {
		if slices.Contains(strings.Fields(a.endings), ending) {
			return a.text
		}
	}
	if ending == "" {
		return "Its name has no ending that says what it is."
	}
	return fmt.Sprintf("A %s file is not a model, an image, a material or a scene.", ending)
}

// IsSky reports whether an image is meant to light a scene. OpenEXR also holds textures, so there the shape decides.
func (c *Catalog) IsSky(name string) bool {
	const longestHeader = 64 << 10
	if ending := strings.ToLower(path.Ext(name)); ending != ".exr" {
		return ending == ".hdr"
	}
	file, err := c.Open(name)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	header, _ := io.ReadAll(io.LimitReader(file, longestHeader))
	width, height, err := images.Size(header)
	return err == nil && width == 2*height
}
