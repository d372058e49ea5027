package assets

import (
	"context"

	"github.com/diorama-editor/diorama/internal/asset/blender"
)

func importBlend(ctx context.Context, name string, data []byte, read readFile) (*Model, error) {
	glb, warnings, err := blender.Convert(ctx, data, read)
	if err != nil {
		return nil, err
	}
	m, err := importGLTF(ctx, name, glb, read)
	if err != nil {
		return nil, err
	}
	for _, warning := range warnings {
		m.warn("%s", warning)
	}
	return m, nil
}
