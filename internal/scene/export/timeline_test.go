package export_test

import (
	"bytes"
	"image"
	"image/png"
	"slices"
	"testing"
	"testing/fstest"
)

func TestTilingIsExportedAsATextureTransform(t *testing.T) {
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 2, 2))); err != nil {
		t.Fatal(err)
	}
	source := fstest.MapFS{"belt.png": {Data: picture.Bytes()}, "main.scene.yaml": file(`diorama: 1
entities:
  - name: Belt
    components:
      mesh: {primitive: cube}
      material: {texture: belt.png}
      timeline: {tracks: [{field: material.tiling, keys: [{time: 0, value: [1, 1]}, {time: 2, value: [3, 5]}]}]}
`)}
	clip := modelIn(t, exported(t, source), "out.glb").Clips[0]
	if len(clip.Pointers) != 1 || clip.Pointers[0].Member != "pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform/scale" ||
		!slices.Equal(clip.Pointers[0].Track.At(1), []float32{2, 3}) || clip.Duration != 2 {
		t.Errorf("the clip is %+v", clip)
	}
}
