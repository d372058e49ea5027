package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/diorama-editor/diorama/editor/internal/assetops"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
	"github.com/diorama-editor/diorama/internal/asset/vfs"
	"github.com/diorama-editor/diorama/internal/base/atomicfile"
	"github.com/diorama-editor/diorama/internal/base/platform"
	"github.com/diorama-editor/diorama/internal/scene/project"
	"github.com/diorama-editor/diorama/internal/scene/shipped"
	"github.com/diorama-editor/diorama/player"
)

// playIfShipped does not return in a copy of this program that ship has made.
func playIfShipped(options Options) {
	if archive := shipped.BesideProgram(); shipped.IsGame(archive) {
		game := options.game()
		game.Path, game.Files, game.Scene = archive, nil, ""
		player.Main(game)
	}
}

type shipCommand struct {
	Dir     string `arg:"" help:"The project's folder, or the scene in it that the game begins with."`
	Output  string `short:"o" required:"" placeholder:"FOLDER" help:"The folder to fill. It is made if need be."`
	Name    string `help:"The name of the executable and its window (default: the project folder's)."`
	Program string `placeholder:"FILE" type:"existingfile" help:"The executable to copy in place of this one, such as the Windows build or your game's own."`
	All     bool   `help:"Also pack the assets that no scene uses, for a game that loads them by path."`
}

func (c *shipCommand) Run(in *invocation) error {
	return in.report(c.ship(in))
}

// ship reads the project from disk. Any goroutine may run it.
func (c *shipCommand) ship(in *invocation) (done outcome, err error) {
	scene, err := core.SceneAt(c.Dir)
	if err != nil {
		return done, err
	}
	if _, err := os.Stat(scene); err != nil || catalog.TypeOf(scene) != catalog.Scene {
		return done, errors.New(scene + ": no such project or scene")
	}
	root := project.Find(scene)
	name := cmp.Or(c.Name, filepath.Base(root))
	if strings.ContainsAny(name, `/\:*?"<>|`) || strings.Trim(name, ". ") == "" || strings.EqualFold(name, shipped.Archive) {
		return done, fmt.Errorf("%q cannot be the name of a program; choose another with --name", name)
	}
	program := c.Program
	if program == "" {
		if program, err = shipped.Program(); err != nil {
			return done, err
		}
	}
	executable := filepath.Join(c.Output, name)
	if extensionOf(program) == ".exe" {
		executable += ".exe"
	}
	if err := c.checkOutput(program, executable); err != nil {
		return done, err
	}
	absolute, err := filepath.Abs(scene)
	if err != nil {
		return done, err
	}
	first, _ := vfs.Under(vfs.Slash(root), vfs.Slash(absolute))
	if err := os.MkdirAll(c.Output, 0o777); err != nil {
		return done, err
	}
	bake := bakeCommand{Dir: root, Output: filepath.Join(c.Output, shipped.Archive), All: c.All, comment: shipped.Comment(name, first)}
	if done, err = bake.bake(in); err != nil {
		_ = os.Remove(c.Output) // which only removes an empty folder
		return done, err
	}
	if done.executable, err = filepath.Abs(executable); err != nil {
		return done, err
	}
	done.summary = fmt.Sprintf("%s, which plays %s from %s", executable, first, done.summary)
	return done, copyProgram(program, executable)
}

// checkOutput lets a game be shipped again, and replaces nothing else.
func (c *shipCommand) checkOutput(program, executable string) error {
	folder, folderErr := os.Stat(c.Output)
	if home, err := os.Stat(filepath.Dir(program)); folderErr == nil && err == nil && os.SameFile(folder, home) {
		return fmt.Errorf("%s holds %s itself, which would become the game; choose another folder", c.Output, filepath.Base(program))
	}
	archive := filepath.Join(c.Output, shipped.Archive)
	for _, path := range []string{archive, executable} {
		if _, err := os.Lstat(path); err == nil && !shipped.IsGame(archive) {
			return fmt.Errorf("%s is in the way; choose another folder", path)
		}
	}
	return nil
}

func copyProgram(from, to string) error {
	program, err := os.Open(from)
	if err != nil {
		return err
	}
	err = atomicfile.Write(to, func(out io.Writer) error {
		_, err := io.Copy(out, program)
		return err
	})
	if err = errors.Join(err, program.Close()); err != nil {
		return err
	}
	return os.Chmod(to, 0o755)
}

func (s *session) shipAction() core.Action {
	return core.Action{
		Name: "ship", Usage: "[--all] FOLDER", Title: "Ship…", Menu: "File", Run: s.runShip,
		Help: "Fills a folder with the project as it is saved and a program that plays it. The game begins with main.scene.yaml, or else with this scene.",
	}
}

func (s *session) runShip(d *core.Document, args core.Args) (any, error) {
	if err := assetops.Editable(d); err != nil {
		return nil, err
	}
	outputs, all := withoutAll(args)
	if len(outputs) == 0 && s.host != nil {
		s.host.ChooseFile(kit.FileRequest{
			Title: "Ship to a Folder", Mode: kit.ChooseFolder, Button: "Ship", Dir: filepath.Dir(d.Root()),
			Done: func(path string) { s.editor.Do("ship", append(args.Words, gameFolderIn(path, d.Root()))...) },
		})
		return nil, nil
	}
	if len(outputs) != 1 {
		return nil, args.Usage()
	}
	c := shipCommand{Dir: filepath.Join(d.Root(), project.MainScene), Output: outputs[0], All: all}
	if _, err := os.Stat(c.Dir); err != nil {
		c.Dir = d.Path()
	}
	return nil, s.pack(d, "Shipping "+c.Output, "Shipped", c.ship)
}

// offerToPlay says where a game has been shipped.
func (s *session) offerToPlay(executable string) {
	s.host.Ask(kit.Question{
		Title: "The Game Is Shipped", Text: "Give both files to your players. They need nothing else but a Vulkan driver.",
		Details: []string{executable, filepath.Join(filepath.Dir(executable), shipped.Archive)},
		Answers: []kit.Answer{{Label: "Play It", Do: func() {
			game := platform.Command(context.Background(), executable)
			game.Stderr = s.stderr
			if err := game.Start(); err != nil {
				s.editor.Log.Error(err)
				return
			}
			go func() { _ = game.Wait() }() // the game reports its own faults
		}}, {Label: "Close"}},
	})
}

// gameFolderIn keeps a game from being strewn among other files, as when the user picks their home folder.
func gameFolderIn(chosen, root string) string {
	if entries, _ := os.ReadDir(chosen); len(entries) == 0 || shipped.IsGame(filepath.Join(chosen, shipped.Archive)) {
		return chosen
	}
	return filepath.Join(chosen, filepath.Base(root)+"-game")
}
