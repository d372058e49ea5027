package export

import (
	"cmp"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
)

// sharedFolder holds the textures that several models of a baked project use.
const sharedFolder = "shared-textures"

// sharedTextures knows which images of a project's models are stored as files, so that each is stored once.
type sharedTextures struct {
	files  map[sourceID]string  // the project's own images that are packed
	users  map[textureID]int    // how many models use each
	stored map[textureID]string // those in sharedFolder
}

// sourceID is an image file by its content and import setting.
type sourceID struct {
	content string
	space   assets.ColorSpace
}

// textureID is an image as a GLB would hold it.
type textureID struct {
	content          string
	encode, straight bool
}

func (k imageKey) id() textureID {
	return textureID{k.image.Hash, k.encode, k.straight}
}

func newSharedTextures() sharedTextures {
	return sharedTextures{map[sourceID]string{}, map[textureID]int{}, map[textureID]string{}}
}

func (s *sharedTextures) packedFile(name string, data []byte, colorSpace string) {
	id := sourceID{string(catalog.HashOf(data)), assets.ColorSpace(max(slices.Index(catalog.ColorSpaces(), colorSpace), 0))}
	s.files[id] = cmp.Or(s.files[id], name)
}

func (s *sharedTextures) count(model *assets.Model) {
	keys := map[imageKey]bool{}
	for i := range model.Materials {
		for t, colour := range textures(&model.Materials[i]) {
			keys[keyOf(t.Image, colour)] = true
		}
	}
	for key := range keys {
		s.users[key.id()]++
	}
}

// sharedTexture returns the path of the file that holds an image, or "" for one that only one model uses.
func (b *baker) sharedTexture(key imageKey) (string, error) {
	s, id := &b.textures, key.id()
	if name := cmp.Or(s.files[sourceID{id.content, key.image.ColorSpace}], s.stored[id]); name != "" || s.users[id] < 2 || id.content == "" {
		return name, nil
	}
	data, kind, err := key.file()
	if err != nil {
		return "", err
	}
	name := fmt.Sprintf("%s/%s.%s", sharedFolder, catalog.HashOf(data), kind)
	if s.stored[id] = name; b.packed[name] {
		return name, nil
	}
	return name, b.add(name, data, catalog.Meta{})
}

// uriOf returns how a model refers to another file of the project, or "" for no file.
func uriOf(file, model string) string {
	if file == "" {
		return ""
	}
	up := ""
	for folder := path.Dir(model); folder != "."; folder, up = path.Dir(folder), up+"../" {
		if below, ok := strings.CutPrefix(file, folder+"/"); ok {
			file = below
			break
		}
	}
	return (&url.URL{Path: up + file}).String()
}
