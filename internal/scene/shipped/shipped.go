// Package shipped describes the folder that `diorama ship` leaves: a copy of the program, and beside it
// a baked project whose zip comment tells that copy to play it instead of opening the editor.
package shipped

import (
	"archive/zip"
	"encoding/json"
	"os"
	"path/filepath"
)

// Archive is the baked project's name.
const Archive = "game.zip"

const version = 1

// Label is the archive's comment, as JSON.
type Label struct {
	Version int    `json:"diorama_game"`
	Title   string `json:"title"`
	Scene   string `json:"scene"` // where the game begins
}

// Comment returns the comment that marks an archive as a shipped game.
func Comment(title, scene string) string {
	text, _ := json.Marshal(Label{version, title, scene}) // strings always encode
	return string(text)
}

// LabelOf reports false for an archive that was only baked.
func LabelOf(archive *zip.Reader) (label Label, ok bool) {
	err := json.Unmarshal([]byte(archive.Comment), &label)
	return label, err == nil && label.Version > 0
}

// IsGame reports whether a file is the archive of a shipped game.
func IsGame(path string) bool {
	archive, err := zip.OpenReader(path)
	if err != nil {
		return false
	}
	defer func() { _ = archive.Close() }() // it was only read
	_, ok := LabelOf(&archive.Reader)
	return ok
}

// Program is the running executable, with links followed.
func Program() (string, error) {
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

// BesideProgram returns the path of the [Archive] in the running executable's folder, or "" if there is none.
func BesideProgram() string {
	program, err := Program()
	path := filepath.Join(filepath.Dir(program), Archive)
	if _, missing := os.Stat(path); err != nil || missing != nil {
		return ""
	}
	return path
}
