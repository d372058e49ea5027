// Package app is the whole Diorama program: the editor and its commands. A game
// calls [Main] with its own components and systems to get an editor that knows them.
package app

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/asset/assimp"
	"github.com/diorama-editor/diorama/internal/base/platform"
	"github.com/diorama-editor/diorama/internal/base/suggest"
	"github.com/diorama-editor/diorama/player"
)

// Options adds a game to the editor. The zero value is plain Diorama.
type Options struct {
	// Components registers the game's components with [engine.Register].
	Components func(*engine.Registry) error
	// Systems adds the game's systems to the tick each time that Play starts.
	Systems func(*engine.WorldTick, *engine.World) error
	// Player is the rest of the game that `diorama play` runs and `diorama ship` ships. Its Components
	// and Systems default to those above, and its NoRules also holds for the editor's Play.
	Player player.Options
}

// Windows must be made and served on the thread that the program started on,
// which only an init function can be sure to hold.
func init() { runtime.LockOSThread() }

// Main runs the command that the program's arguments name, and exits. Call it
// first thing in main: the importer runs this same program as its child.
func Main(options Options) {
	assimp.ServeIfChild()
	playIfShipped(options)
	os.Exit(execute(&invocation{options: options, stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr, viaMain: true}, os.Args[1:]))
}

// The exit statuses.
const (
	exitSuccess = 0
	exitFailure = 1
	exitUsage   = 2
)

// errReported ends a command with status 1 after it has said why itself.
var errReported = errors.New("already reported")

// usageError ends a command with status 2.
type usageError struct{ error }

// invocation is one run of the program. Each command's Run method receives it.
type invocation struct {
	options        Options
	flags          globalFlags
	stdin          io.Reader
	stdout, stderr io.Writer
	// unheard is set once nobody reads stderr, so that a failure needs a message box.
	unheard bool
	// viaMain is unset in tests, whose executable would not play a game that it has shipped.
	viaMain bool
}

type globalFlags struct {
	Version kong.VersionFlag `help:"Print the version."`
	GPU     string           `placeholder:"NAME" help:"The Vulkan device, by part of its name or its number in doctor's list."`
	Shaders string           `placeholder:"DIR" type:"existingdir" help:"Compile the GLSL in DIR instead of using the built-in shaders, and reload it when it changes."`
}

type commandLine struct {
	Flags globalFlags `embed:""`

	Edit               editCommand    `cmd:"" default:"withargs" help:"Open the editor on a scene, a project folder or a model; on the sample without PATH. This is the default command."`
	New                newCommand     `cmd:"" help:"Make a project with a starter scene, main.scene.yaml."`
	Sample             sampleCommand  `cmd:"" help:"Write a sample project to a folder."`
	Render             renderCommand  `cmd:"" help:"Render a scene or a model to an image, without a window."`
	Inspect            inspectCommand `cmd:"" help:"Describe a model or scene."`
	Run                runCommand     `cmd:"" help:"Run script commands on a scene without a window."`
	Check              checkCommand   `cmd:"" help:"Validate scenes and their references."`
	Diff               diffCommand    `cmd:"" help:"List the differences between two scenes by entity and field."`
	Merge              mergeCommand   `cmd:"" help:"Merge two changed copies of a scene, as git's merge driver does."`
	InstallMergeDriver driverCommand  `cmd:"" help:"Make git merge scenes by entity and field."`
	Schema             schemaCommand  `cmd:"" help:"Print the JSON Schema of scenes, for text editors, with a project's own components."`
	Export             exportCommand  `cmd:"" help:"Write a scene or a model as one glTF 2.0 binary file."`
	Bake               bakeCommand    `cmd:"" help:"Pack a project into a zip for a game, with every model as GLB."`
	Play               playCommand    `cmd:"" help:"Play a scene, a project or a baked zip in a window with no editor."`
	Ship               shipCommand    `cmd:"" help:"Fill a folder with the baked project and a program that plays it."`
	Doctor             doctorCommand  `cmd:"" help:"Report on Vulkan, the display and the importer, with the fix for each problem."`
}

func execute(in *invocation, args []string) int {
	var line commandLine
	exited := false
	parser := kong.Must(&line,
		kong.Name("diorama"), kong.Description("A 3D scene editor."),
		kong.Vars{"version": "diorama " + programVersion()},
		kong.Writers(in.stdout, in.stderr), kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.Exit(func(int) { exited = true }),
	)
	context, err := parser.Parse(args)
	switch {
	case exited: // for --help or --version
		return exitSuccess
	case err != nil:
		err = usageError{explainUsage(err, parser, args)}
	default:
		in.flags = line.Flags
		err = context.Run(in)
	}
	if _, wrongUsage := errors.AsType[usageError](err); wrongUsage {
		fmt.Fprintf(in.stderr, "diorama: %v\nRun \"diorama --help\" for the commands, or \"diorama COMMAND --help\" for one.\n", err)
		return exitUsage
	}
	if err == nil {
		return exitSuccess
	}
	if !errors.Is(err, errReported) {
		fmt.Fprintln(in.stderr, err)
		if in.unheard {
			platform.Alert("Diorama", err.Error())
		}
	}
	return exitFailure
}

// explainUsage notices a mistyped command, which the parser takes for a path to open.
func explainUsage(err error, parser *kong.Kong, args []string) error {
	var commands []string
	for _, command := range parser.Model.Children {
		commands = append(commands, command.Name)
	}
	if len(args) < 2 || strings.HasPrefix(args[0], "-") || slices.Contains(commands, args[0]) {
		return err
	}
	if _, missing := os.Stat(args[0]); missing == nil {
		return err
	}
	return fmt.Errorf("there is no command %q%s", args[0], suggest.Hint(args[0], commands))
}

// version is set by the Makefile.
var version string

func programVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range append(info.Deps, &info.Main) {
			if module.Path == "github.com/diorama-editor/diorama" && module.Version != "" {
				return module.Version
			}
		}
	}
	return "(devel)"
}
