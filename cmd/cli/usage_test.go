package cli

import (
	"encoding/json"
	"encoding/xml"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

func TestASecondValueOfAFlagGetsAWord(t *testing.T) {
	got := run(t, classicPuzzle, "solve", "--engine=search", "--format=json", "--format=line")
	if got.stdout != classicSolution+"\n" || got.stderr != "warning: --format takes one value, so \"line\" replaces \"json\"\n" {
		t.Errorf("got %+v", got)
	}
	if got := run(t, classicPuzzle, "count", "--max=3", "--max=3"); got.stderr != "" {
		t.Errorf("the same value again: got %+v", got)
	}
}

func TestFlagsWithoutEffectGetAWord(t *testing.T) {
	for line, want := range map[string]string{
		"solve --engine search --checkpoint " + plainCheckpoint: "--checkpoint has no effect: --engine search runs no network",
		"eval - --engine stream --rounds 5":                     "--rounds has no effect",
		"eval - --engine search --seed 5":                       "--seed has no effect",
		"eval - --engine search --details=":                     "--details has no effect: its value is empty",
		"solve --engine branch --timeout 1s":                    "--timeout has no effect",
		"solve --steps --threads 2":                             "--threads has no effect",
	} {
		if got := run(t, classicPuzzle, strings.Fields(line)...); got.status != exitDone || !strings.Contains(got.stderr, "warning: "+want) {
			t.Errorf("%s: got %+v", line, got)
		}
	}
}

func TestWrongUsageNamesTheTrueCause(t *testing.T) {
	for line, want := range map[string]string{
		"eval a.csv --exclude b.csv c.csv": `"c.csv" is left over: --exclude takes one value, so repeat it`,
		"magic 4":                          `magic takes only flags, so "4" is left over`,
		"serve 8080":                       `"8080" is left over`,
		"inspect a b":                      `"b" is left over`,
		"eval":                             "eval needs files",
		"completion foo":                   `no completion for the shell "foo": want one of bash, fish`,
		"completion bash foo":              `"foo" is left over`,
		"--nonsense":                       "--nonsense",
		"help foo":                         `unknown command "foo"`,
	} {
		if got := run(t, "", strings.Fields(line)...); got.status != exitUsage || got.stdout != "" || !strings.Contains(got.stderr, want) {
			t.Errorf("%s: got %+v", line, got)
		}
	}
	for _, line := range []string{"completion", "completion bash", "help", "help solve", "help completion zsh"} {
		if got := mustRun(t, line); got == "" {
			t.Errorf("%s: got %+v", line, got)
		}
	}
}

func TestAnOutputNeverOverwritesAnInput(t *testing.T) {
	inFolderWith(t, map[string]string{"x.svg": classicPuzzle})
	if err := os.Link("x.svg", "link.svg"); err != nil {
		t.Fatal(err)
	}
	for _, line := range []string{
		"solve x.svg --plot x.svg", "solve x.svg --plot ./link.svg", "solve - --checkpoint x.svg --plot x.svg", "eval x.svg --plot x.svg",
		"eval x.svg --details x.svg", "eval - --exclude x.svg --details x.svg", "eval - --checkpoint x.svg --details link.svg",
		"eval x.svg --details new.svg --plot ./new.svg", "plot x.svg --out x.svg",
	} {
		if got := run(t, classicPuzzle, strings.Fields(line)...); got.status != exitUsage || linesOf(t, "x.svg")[0] != classicPuzzle {
			t.Errorf("%s: got %+v", line, got)
		}
	}

	// The shell's < and >> name files too.
	for _, line := range []string{"solve --plot x.svg", "count x.svg", "solve --puzzle 1 --plot x.svg"} {
		file, err := os.OpenFile("x.svg", os.O_RDWR|os.O_APPEND, 0)
		if err != nil {
			t.Fatal(err)
		}
		defer file.Close()
		root := newRootCommand()
		root.SetArgs(strings.Fields(line))
		root.SetIn(file)
		root.SetErr(io.Discard)
		root.SetOut(io.Discard)
		if line != "solve --plot x.svg" {
			root.SetOut(file)
		}
		if status := execute(t.Context(), root); status != exitUsage {
			t.Errorf("%s: exit status %d", line, status)
		}
	}
}

// outputFlags are command lines that lack only the name of an output.
var outputFlags = []string{
	"generate --count 1 --out", "eval p.csv --rounds 1 --details", "eval p.csv --rounds 1 --plot", "solve p.csv --plot", "plot run --out",
}

func TestAnOutputNeverDamagesARun(t *testing.T) {
	t.Chdir(t.TempDir())
	mustRun(t, "generate --count 4 --size 4 --seed 1 --out p.csv")
	mustRun(t, "generate --count 4 --size 4 --seed 2 --out data.jsonl")
	mustRun(t, "train --data data.jsonl --validation none --hidden 8 --steps 1 --batch 1 --out run")
	for _, alias := range []string{"model.svg", "model.jsonl", "model"} {
		if err := os.Link("run/last.safetensors", alias); err != nil {
			t.Fatal(err)
		}
	}
	refuses := func(line, path string) {
		t.Helper()
		before := linesOf(t, path)
		if got := run(t, "", append(strings.Fields(line), path)...); got.status == exitDone || !slices.Equal(linesOf(t, path), before) {
			t.Errorf("%s %s: got %+v", line, path, got)
		}
	}
	files, _ := filepath.Glob("run/*")
	for _, line := range append(outputFlags, "train --size 4 --puzzles 4 --steps 1 --out") {
		for _, path := range append(files, "model.svg", "model.jsonl", "model") {
			refuses(line, path)
		}
	}
	refuses("eval p.csv --checkpoint run/best.safetensors --details", "data.jsonl")
	mustRun(t, "eval p.csv --rounds 1 --details run/details.jsonl --plot run/eval.svg")
}

func TestAnOutputsEndingNeverNamesAnotherFormat(t *testing.T) {
	t.Chdir(t.TempDir())
	mustRun(t, "generate --count 1 --size 4 --seed 1 --out p.csv")
	wrong := []string{"eval p.csv --details x.csv", "eval p.csv --details x.parquet", "eval p.csv --details x.png", "generate --count 1 --out x.svg"}
	for _, line := range outputFlags {
		wrong = append(wrong, line+" x.safetensors", line+" x.HTML", line+" x.svg.gz")
	}
	for _, line := range wrong {
		got := run(t, "", strings.Fields(line)...)
		if written, _ := filepath.Glob("x.*"); got.status != exitUsage || len(written) > 0 {
			t.Fatalf("%s: got %+v, and wrote %v", line, got, written)
		}
	}
	for _, line := range []string{"generate --count 1 --out shard.1", "generate --count 1 --out " + os.DevNull, "eval p.csv --details results"} {
		mustRun(t, line)
	}
}

func TestControlCharactersInNamesStayText(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("no file has such a name")
	}
	checkpoint, err := os.ReadFile(version1Checkpoint)
	if err != nil {
		t.Fatal(err)
	}
	const name, shown = "a\x1b[2J\a\u009b\n", `a\x1b[2J\a\u009b\n`
	inFolderWith(t, map[string]string{name + ".st": string(checkpoint), name + ".txt": classicPuzzle, name + ".bad": "11..............\n"})
	for _, line := range []string{
		"inspect N.st", "eval N.txt --rounds 2 --plot 1.svg --details N.jsonl", "compare N.jsonl N.jsonl", "plot N.jsonl --out 2.svg",
		"solve N.bad --plot 3.svg", "count N.bad", "eval N.bad", "eval N.bad --skip-invalid", "solve N.absent",
		"train --data N.txt --validation none --hidden 8 --steps 1 --batch 1 --out N.run", "inspect N.run/best.safetensors",
		"generate --count 1 --seed 1 --out N.txt/x.csv", "generate --count 1 --out N.svg",
	} {
		got := run(t, "", strings.Split(strings.ReplaceAll(line, "N", name), " ")...)
		if all := got.stdout + got.stderr; strings.ContainsAny(all, "\x1b\a\u009b") || all != "" && !strings.Contains(all, shown) {
			t.Errorf("%s: got %q", line, all)
		}
	}
	for _, line := range []string{"solve N.bad --format json", "eval N.txt --rounds 2 --json", "compare N.jsonl N.jsonl --json", "inspect N.run/best.safetensors --json"} {
		got := run(t, "", strings.Split(strings.ReplaceAll(line, "N", name), " ")...).stdout
		if strings.ContainsAny(got, "\x1b\a\u009b") || !strings.Contains(got, `\u009b`) || !json.Valid([]byte(got)) {
			t.Errorf("%s: got %q", line, got)
		}
	}
	for _, picture := range []string{"1.svg", "2.svg", "3.svg"} {
		expectInFile(t, picture, shown)
		if err := xml.Unmarshal([]byte(strings.Join(linesOf(t, picture), "\n")), new(struct{})); err != nil {
			t.Errorf("%s: %v", picture, err)
		}
	}
}

// eachFlag gives every flag of every command to check, with a fresh command whose messages go to stderr.
func eachFlag(check func(cmd *cobra.Command, flag *pflag.Flag, stderr *strings.Builder)) {
	for _, cmd := range newRootCommand().Commands() {
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			stderr := new(strings.Builder)
			cmd.SetErr(stderr)
			check(cmd, flag, stderr)
		})
	}
}

func TestNoFlagReadsOctal(t *testing.T) {
	eachFlag(func(cmd *cobra.Command, flag *pflag.Flag, _ *strings.Builder) {
		if flag.Value.Set("010") == nil && flag.Value.String() == "8" {
			t.Errorf("%s --%s 010 is 8", cmd.Name(), flag.Name)
		}
	})
}

func TestNoFlagTakesAnEmptyPathWithoutAWord(t *testing.T) {
	eachFlag(func(cmd *cobra.Command, flag *pflag.Flag, stderr *strings.Builder) {
		kind, _ := pflag.UnquoteUsage(flag)
		if slices.Contains([]string{"FILE", "CHECKPOINT"}, kind) && !isRepeatable(flag) && flag.Value.Set("") == nil && stderr.Len() == 0 {
			t.Errorf(`%s --%s "" is taken in silence`, cmd.Name(), flag.Name)
		}
	})
}

func TestHelpStartsWithUsageAndExamples(t *testing.T) {
	root := newRootCommand()
	for _, cmd := range append(root.Commands(), root) {
		help := mustRun(t, strings.TrimPrefix(cmd.CommandPath(), stockName)+" --help")
		if lines := strings.Split(help, "\n"); lines[0] != "Usage:" || lines[3] != "Examples:" || !strings.Contains(help, "--help") {
			t.Errorf("%s: got\n%s", cmd.Name(), help)
		}
		for paragraph := range strings.SplitSeq(cmd.Long, "\n\n") {
			if !strings.Contains(help, strings.TrimSpace(paragraph)) {
				t.Errorf("%s: the help lacks %q", cmd.Name(), paragraph)
			}
		}
	}
}

func TestAUsersProgramGoesByItsOwnName(t *testing.T) {
	lines := []string{"--help", "--version", "solve --nonsense", "inspect absent"}
	for _, cmd := range newRootCommand().Commands() {
		lines = append(lines, cmd.Name()+" --help")
	}
	for _, line := range lines {
		var out strings.Builder
		root := newRootCommand()
		rename(root, "mine")
		root.SetArgs(strings.Fields(line))
		root.SetOut(&out)
		root.SetErr(&out)
		execute(t.Context(), root)
		if strings.Contains(out.String(), stockName) || !strings.Contains(out.String(), "mine") {
			t.Errorf("%s: got %s", line, &out)
		}
	}
}

func TestTheMakefileSetsTheVersion(t *testing.T) {
	if _, err := exec.LookPath("make"); err != nil || testing.Short() {
		t.Skip("needs make, and the time to link a binary")
	}
	binary := filepath.Join(t.TempDir(), "renamed.exe")
	if out, err := exec.CommandContext(t.Context(), "make", "-C", "../..", "build", "VERSION=v9.8.7", "BIN="+binary).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	if out, err := exec.CommandContext(t.Context(), binary, "--version").Output(); string(out) != "sudokugnn version v9.8.7\n" {
		t.Errorf("got %q, %v", out, err)
	}
}
