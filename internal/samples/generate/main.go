// Generate writes the Courtyard sample to the folder that it is given,
// replacing what is there.
package main

import (
	"bytes"
	"errors"
	"log"
	"os"
	"path/filepath"

	"github.com/diorama-editor/diorama/internal/samples/character"
	"github.com/diorama-editor/diorama/internal/samples/props"
	"github.com/diorama-editor/diorama/internal/scene/export"
)

// files holds a project's content by path.
type files map[string][]byte

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: generate DIR")
	}
	project, err := generate()
	if err == nil {
		err = project.write(os.Args[1])
	}
	if err != nil {
		log.Fatal(err)
	}
}

func generate() (files, error) {
	project := files{
		"diorama.yaml":                   []byte(projectFile),
		"materials/gold.material.yaml":   []byte(goldMaterial),
		"materials/boards.material.yaml": []byte(boardsMaterial),
	}
	models := props.All()
	for _, variant := range character.Variants() {
		figure := character.Build(variant)
		figure.Name = string(variant)
		models = append(models, figure)
	}
	for _, model := range models {
		var glb bytes.Buffer
		if err := export.WriteModel(&glb, model); err != nil {
			return nil, err
		}
		project[modelPath(model.Name)] = glb.Bytes()
	}
	return project, writeScenes(project)
}

func (f files) write(dir string) error {
	err := os.RemoveAll(dir)
	for name, content := range f {
		path := filepath.Join(dir, filepath.FromSlash(name))
		err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, content, 0o666))
	}
	return err
}

const projectFile = `diorama: 1
items:
  - name: coin
    title: Coin
  - name: berries
    title: Berries
    heals: 25
  - name: key
    title: Iron key
    stack: 1
    price: 5
    key: 1
  - name: crown
    title: The lost crown
    stack: 1
components:
  note:
    doc: A reminder for whoever works on the level next.
    fields:
      text: string
      done: bool
`

const goldMaterial = `color: "#ffc94d"
metallic: 0.7
roughness: 0.35
emissive: "#c98f14"
`

const boardsMaterial = `color: "#b98a58"
roughness: 0.45
`
