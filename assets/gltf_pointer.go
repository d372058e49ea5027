package assets

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/diorama-editor/diorama/assets/internal/gltf"
)

// nodeProperties are glTF's names for each [Property].
var nodeProperties = []string{Position: "translation", Rotation: "rotation", Scale: "scale", Weights: "weights"}

// pointer reads a channel of KHR_animation_pointer.
func (g *gltfImport) pointer(clip *Clip, source *gltf.Animation, channel gltf.Channel) error {
	text := channel.Target.Extensions.Pointer.Pointer
	list, rest, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(text, "/extensions/KHR_lights_punctual"), "/"), "/")
	number, member, _ := strings.Cut(rest, "/")
	index, err := strconv.Atoi(number)
	if property := slices.Index(nodeProperties, member); err == nil && list == "nodes" && property >= 0 {
		channel.Target.Node = gltf.Index{Set: true, Value: index}
		track, err := g.nodeTrack(source, channel, Property(property))
		clip.Tracks = append(clip.Tracks, track)
		return err
	}
	owner := slices.Index([]string{OfCamera: "cameras", OfLight: "lights", OfMaterial: "materials"}, list)
	if err != nil || owner < 0 || member == "" {
		g.model.warn("clip %q animates %.100q, which is left out", source.Name, text)
		return nil
	}
	if count := [...]int{OfCamera: len(g.Cameras), OfLight: len(g.Extensions.Lights.Lights), OfMaterial: len(g.Materials)}[owner]; index < 0 || index >= count {
		return fmt.Errorf("its pointer %.100q is out of range: there are %d %s", text, count, list)
	}
	track, width, err := g.track(source, channel, false, 1, 2, 3, 4)
	if track.Node = None; err != nil || len(track.Times) == 0 {
		return err
	}
	if track.Interpolation == CubicSpline {
		width *= 3
	}
	if len(track.Values) != width*len(track.Times) || !finite(track.Times...) || !finite(track.Values...) || !slices.IsSorted(track.Times) {
		g.model.warn("clip %q: the keys of %.100q are out of order, not numbers or not one a time; they are left out", source.Name, text)
		return nil
	}
	if Owner(owner) == OfMaterial {
		g.model.warn("clip %q changes a material, which shows once the model is unpacked", source.Name)
	}
	g.model.omit("animation of cameras, lights and materials")
	clip.Pointers = append(clip.Pointers, Pointer{Owner: Owner(owner), Index: index, Member: member, Track: track})
	return nil
}
