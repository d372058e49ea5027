package project

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/internal/base/atomicfile"
)

// MainScene is the starter scene of a new project.
const MainScene = "main.scene.yaml"

const starterProject = `diorama: %d

# Declare your game's own components here, and the editor, check and merge know them:
#
# components:
#   door:
#     doc: Opens when the player comes near.
#     fields:
#       speed: {type: float, default: 2, min: 0, unit: m/s}
#       locked: bool
#       key: entity
`

const starterScene = `diorama: 1
name: Main
settings:
  environment:
    bounce: true
    bloom: 1
    occlusion: 1
entities:
  - id: %s
    name: Sun
    components:
      transform:
        position: [0, 6, 0]
        rotation: [-50, -35, 0]
      light:
        type: directional
  - id: %s
    name: Camera
    components:
      transform:
        position: [4, 3, 6]
        rotation: [-19, 34, 0]
      camera:
        primary: true
  - id: %s
    name: Ground
    components:
      transform:
        scale: [20, 1, 20]
      mesh:
        primitive: plane
      material:
        color: "#8f8d88"
        grid: true
  - id: %s
    name: Cube
    components:
      transform:
        position: [0, 0.5, 0]
      mesh:
        primitive: cube
      material:
        color: "#cc5533"
`

// Create makes dir a project with a starter scene, and returns the scene's path. The folder may
// exist and hold other files, but not a project or a main scene.
func Create(dir string) (string, error) {
	scene := filepath.Join(dir, MainScene)
	for _, path := range []string{filepath.Join(dir, FileName), scene} {
		if _, err := os.Lstat(path); err == nil {
			return "", fmt.Errorf("%s already exists; choose another folder, or open this one", path)
		}
	}
	if err := Init(dir); err != nil {
		return "", err
	}
	text := fmt.Appendf(nil, starterScene, uuid.New(), uuid.New(), uuid.New(), uuid.New())
	return scene, atomicfile.WriteFile(scene, text)
}

// Init makes dir a project without a scene. It keeps a diorama.yaml that is there.
func Init(dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	if err := WriteAttributes(dir); err != nil {
		return err
	}
	path := filepath.Join(dir, FileName)
	if _, err := os.Lstat(path); err == nil {
		return nil
	}
	return atomicfile.WriteFile(path, fmt.Appendf(nil, starterProject, Version))
}
