package fbx

import (
	"cmp"
	"encoding/base64"
	"path"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/internal/asset/imported"
	"github.com/diorama-editor/diorama/internal/asset/vfs"
)

// textureLayers pairs the layers in which version 6 gives polygons their textures with the properties of later versions.
var textureLayers = [...]struct{ layer, property string }{
	{"LayerElementTexture", "DiffuseColor"},
	{"LayerElementEmissiveTextures", "EmissiveColor"},
	{"LayerElementTransparentTextures", "TransparentColor"},
	{"LayerElementNormalMapTextures", "NormalMap"},
	{"LayerElementBumpTextures", "Bump"},
}

type layerTextures [len(textureLayers)]*object

func (r *reader) polygonTextures(n *node, g *geometry) func(polygon int) layerTextures {
	textures := linked(n.sources, "Texture", "")
	if len(textures) == 0 {
		return func(int) layerTextures { return layerTextures{} }
	}
	var ids [len(textureLayers)]func(int) int32
	for i, l := range textureLayers {
		ids[i] = r.perPolygon(g, g.child(l.layer), "TextureId")
	}
	return func(polygon int) (found layerTextures) {
		for i, id := range ids {
			if id := int(id(polygon)); id >= 0 && id < len(textures) {
				found[i] = textures[id]
			}
		}
		return found
	}
}

// texture returns no map for nil, and for a texture that has no image.
func (r *reader) texture(o *object, uvSets [2]string) imported.Map {
	// A layered texture, or a node such as Max's Normal Bump, leads to the textures that have files.
	const longestChain = 8
	for range longestChain {
		if o == nil {
			break
		}
		r.Spend(len(o.sources), 8)
		inner := linked(o.sources, "Texture", "")
		if len(inner) > 1 && o.name == "LayeredTexture" {
			r.Warn("the layered texture %q has %d layers; only the first is shown", o.title(), len(inner))
		}
		if img := r.image(o); img != nil {
			return placeMap(o, img, uvSets)
		}
		if len(inner) == 0 {
			r.Warn("the texture %q is procedural or names no file, and is left out", o.title())
			break
		}
		o = inner[0]
	}
	return imported.Map{}
}

func placeMap(o *object, img *imported.Image, uvSets [2]string) imported.Map {
	m := imported.NewMap(img)
	if set, _ := o.property("UVSet"); set.text != "" && set.text == uvSets[1] && set.text != uvSets[0] {
		m.UVSet = 1
	}
	m.ClampU, m.ClampV = o.number("WrapModeU", 0) == 1, o.number("WrapModeV", 0) == 1
	offset, scale := imported.Narrow(o.vector("Translation", mgl64.Vec3{})), imported.Narrow(o.vector("Scaling", ones))
	if m.Offset = offset.Vec2(); scale[0] != 0 && scale[1] != 0 {
		m.Scale = scale.Vec2()
	}
	m.Rotation = mgl32.DegToRad(float32(o.vector("Rotation", mgl64.Vec3{})[2]))
	return m
}

func (r *reader) fileName(o *object) string {
	text := func(name string) string { return strings.TrimSpace(r.first(o.child(name)).text) }
	return imported.Name(cmp.Or(text("RelativeFilename"), text("FileName"), text("Filename")))
}

// image returns a texture's image, or nil. Of the videos that name one file, only one holds its content.
func (r *reader) image(texture *object) *imported.Image {
	if r.embedded == nil {
		r.embedded = map[string]*object{}
		for _, o := range r.objects {
			if o.name == "Video" && r.first(o.child("Content")).text != "" {
				r.embedded[r.fileName(o)] = o
			}
		}
	}
	name := r.fileName(texture)
	for _, video := range linked(texture.sources, "Video", "") {
		if own := r.fileName(video); name == "" || r.embedded[own] != nil {
			name = own
		}
	}
	video := r.embedded[name]
	switch {
	case name == "":
		return nil
	case r.images[name] != nil:
	case video != nil:
		r.images[name] = &imported.Image{Name: path.Base(vfs.Slash(name)), Data: r.content(video)}
	default:
		r.images[name] = &imported.Image{Name: name}
	}
	return r.images[name]
}

// content returns an embedded file, which may come in pieces, and in a text file in base64.
func (r *reader) content(video *object) (data []byte) {
	e := video.child("Content")
	r.Spend(len(e.values), 2)
	c := r.values(e)
	for v := c.next(); v.kind == textValue; v = c.next() {
		var err error
		if r.binary {
			data = append(data, v.text...)
		} else if data, err = base64.StdEncoding.AppendDecode(data, []byte(v.text)); err != nil {
			r.Warn("the embedded image %q is corrupt: %v", video.title(), err)
			return nil
		}
	}
	return data
}
