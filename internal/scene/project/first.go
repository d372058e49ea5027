package project

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/diorama-editor/diorama/internal/asset/catalog"
)

// PrefabFolder is where a prefab goes when no path is given.
const PrefabFolder = "prefabs"

// ErrNoScene reports a folder without any scene.
var ErrNoScene = errors.New("the folder holds no *.scene.yaml")

// FirstScene returns the scene that a project stands for: main.scene.yaml, or else the first
// one that is not in the folder of prefabs.
func FirstScene(files fs.FS) (string, error) {
	prefab := ""
	for _, pattern := range []string{MainScene, "*.scene.yaml", "scenes/" + MainScene, "scenes/*.scene.yaml", "*/" + MainScene, "*/*.scene.yaml"} {
		found, _ := fs.Glob(files, pattern) // the patterns are valid
		for _, name := range found {
			switch top, _, _ := strings.Cut(name, "/"); {
			case catalog.Ignored(top):
			case !strings.EqualFold(top, PrefabFolder):
				return name, nil
			case prefab == "":
				prefab = name
			}
		}
	}
	if prefab != "" {
		return "", fmt.Errorf("the folder has no %s; name a scene in it, such as %s", MainScene, prefab)
	}
	return "", ErrNoScene
}
