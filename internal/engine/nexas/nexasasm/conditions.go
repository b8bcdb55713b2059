package nexasasm

import (
	"slices"
	"strings"

	"github.com/vnkit/vnkit/format/nexasbin"
	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/nexas/flow"
	"github.com/vnkit/vnkit/internal/engine/structure"
	"github.com/vnkit/vnkit/internal/engine/vnasm"
)

// A Load is an instruction that loads a string. At counts through the unit's
// start-up code, and then its code.
type Load struct{ Unit, At int }

// Conditions says under which choice and which condition each string is loaded. Of
// each it names the nearest, and it leaves out the strings that are under neither.
func Conditions(s *nexasbin.Script, p *engine.Profile, encoding *charset.Charset) map[Load]string {
	found := map[Load]string{}
	for unit, uw := range unitWriters(Script.NewWriter(p, encoding), s) {
		if len(uw.uses) == 0 {
			continue
		}

		f := conditionFinder{sourceWriter: newSourceWriter(uw, unit != flow.Main), found: found, start: Load{Unit: unit}}
		// Only the few constants in options and tests are ever spelled.
		f.constant = func(n int32) string { return structure.OptionLabel(uw.Quote(uw.Constants[n])) }

		f.search(uw.Startup, true)
		f.start.At = len(uw.Startup)
		f.search(uw.Code, false)
	}
	return found
}

// A menu holds the label of each option, by the number that choosing it gives.
type menu map[int32]string

// mostOptions is far more than a screen can show.
const mostOptions = 100

type conditionFinder struct {
	*sourceWriter
	found map[Load]string
	start Load // of the code being searched

	options  menu  // of the menu that was built last
	showMenu int32 // the call that shows it
	shown    bool
	answers  map[int32]menu // by the variable that holds what was chosen
}

func (f *conditionFinder) search(code []nexasbin.Instruction, startup bool) {
	isString, _ := f.loads(code, startup)
	f.enter(code, isString)
	f.answers = map[int32]menu{}
	f.visit(f.findBlocks().Blocks, structure.Setting{})
}

func (f *conditionFinder) visit(blocks []structure.Block, in structure.Setting) {
	for _, block := range blocks {
		// A block's own steps lie outside its arms, and are under what it is under.
		own := block.From
		for _, arm := range block.Arms {
			f.record(own, arm.From, in)
			own = arm.To
		}
		f.record(own, block.To, in)

		switch block.Kind {
		case structure.If:
			f.visitIf(block, in)
		case structure.Switch:
			f.visitSwitch(block, in)
		case structure.Loop, structure.Group:
			f.visit(block.Arms[0].Body, in)
		default:
			f.follow(f.steps[block.From])
		}
	}
}

func (f *conditionFinder) record(fromStep, toStep int, in structure.Setting) {
	if in == (structure.Setting{}) {
		return
	}

	for _, s := range f.steps[fromStep:toStep] {
		for at := s.from; at < s.to; at++ {
			if f.isString[at] {
				f.found[Load{f.start.Unit, f.start.At + at}] = in.String()
			}
		}
	}
}

// follow keeps track of the options of menus, and of where the answers are kept.
func (f *conditionFinder) follow(s step) {
	switch s.kind {
	case callStep:
		f.addOption(s.tail - 1)
	case assignStep, preStep:
		var answer menu
		if f.code[s.tail].Op == flow.OpStore {
			answer = f.menuOf(s.tail - 1)
		}
		f.answers[f.code[s.tail].Operand] = answer
	case postStep:
		delete(f.answers, f.code[s.from].Operand)
	}
}

// addOption takes in a call such as choice(1, "Wait"). The next id shows the menu.
func (f *conditionFinder) addOption(call int) {
	id, _ := flow.SplitCall(f.code[call].Operand)
	label := slices.Index(f.Profile.Call(id).Args, engine.RoleChoice)
	if label < 1 {
		f.menuOf(call)
		return
	}

	if f.shown || f.options == nil {
		f.options, f.showMenu, f.shown = menu{}, id+1, false
	}
	if args, _ := f.argumentsOf(call); label < len(args) && len(f.options) < mostOptions && f.isNumber(args[0]) {
		f.options[f.code[args[0]].Operand] = structure.OptionLabel(f.spell(args[label]).Text)
	}
}

func (f *conditionFinder) isNumber(at int) bool {
	return f.code[at].Op == flow.OpVal && f.spans[at].gives == aNumber
}

// menuOf returns the menu whose answer an expression is, or nil.
func (f *conditionFinder) menuOf(at int) menu {
	in := f.code[at]
	if in == loadVariable && f.namesVariable(at-1) {
		return f.answers[f.code[at-1].Operand]
	}
	if id, _ := flow.SplitCall(in.Operand); in.Op == flow.OpCall && id == f.showMenu {
		f.shown = true
		return f.options
	}
	return nil
}

// tested returns the menu and the option that a test such as answer == 1 asks for.
func (f *conditionFinder) tested(test int) (menu, int32) {
	if f.code[test] != isEqual || !f.isNumber(test-2) {
		return nil, 0
	}
	return f.menuOf(f.leftOf(test)), f.code[test-2].Operand
}

func (f *conditionFinder) visitIf(block structure.Block, in structure.Setting) {
	// The tests are read first, since an arm may show another menu.
	settings := make([]structure.Setting, len(block.Arms))
	var asked menu     // by every test so far
	var passed []int32 // the options that those asked for
	var tests []string
	for i, arm := range block.Arms {
		if arm.Test == structure.NoTest {
			settings[i] = otherwise(in, asked, passed, tests)
			break
		}

		test := f.steps[arm.Test].tail - 1
		tests = append(tests, f.spell(test).Text)
		settings[i] = in.Under("if", tests[i])

		options, option := f.tested(test)
		if label, ok := options[option]; ok {
			settings[i] = structure.AfterChoice([]string{label})
		}
		if i > 0 && (asked == nil || f.code[test] != isEqual || f.subjectOf(arm) != f.subjectOf(block.Arms[0])) {
			options = nil
		}
		asked, passed = options, append(passed, option)
	}

	for i, arm := range block.Arms {
		f.visit(arm.Body, settings[i])
	}
}

// subjectOf returns the instruction that names what an arm's test compares.
func (f *conditionFinder) subjectOf(arm structure.Arm) nexasbin.Instruction {
	return f.code[f.steps[arm.Test].from]
}

// otherwise returns the setting of an else or a default.
func otherwise(in structure.Setting, asked menu, passed []int32, tests []string) structure.Setting {
	slices.Sort(passed)
	var left []int32
	for option := range asked {
		if _, found := slices.BinarySearch(passed, option); !found {
			left = append(left, option)
		}
	}

	slices.Sort(left)
	if labels := asked.labels(left); len(labels) > 0 {
		return structure.AfterChoice(labels)
	}
	return in.Under("unless", strings.Join(tests, " or "))
}

// labels returns nil unless the menu has all of the options.
func (m menu) labels(options []int32) (labels []string) {
	for _, option := range options {
		if m[option] == "" {
			return nil
		}
		labels = append(labels, m[option])
	}
	return labels
}

func (f *conditionFinder) visitSwitch(block structure.Block, in structure.Setting) {
	dispatch := f.steps[block.From]
	subject, asked := f.spell(dispatch.tail-1).Text, f.menuOf(dispatch.tail-1)
	all := f.casesOf(dispatch)

	var reaching []int32 // the values that lead to an arm, some by way of those above it
	byDefault := false
	for arm, values := range f.armsOfSwitch(block) {
		reaching = append(reaching, values...)
		byDefault = byDefault || arm.From == f.graph[block.From].Target

		// A phrase has no room for more values than these.
		some := reaching[:min(len(reaching), structure.LongestTest)]
		switch labels := asked.labels(some); {
		case byDefault:
			others := slices.DeleteFunc(slices.Clone(all[:min(len(all), structure.LongestTest)]), func(n int32) bool { return slices.Contains(some, n) })
			f.visit(arm.Body, otherwiseOfSwitch(in, asked, subject, others))
		case len(labels) > 0:
			f.visit(arm.Body, structure.AfterChoice(labels))
		default:
			f.visit(arm.Body, in.Under("if", isOneOf(subject, some)))
		}

		if f.leaves(arm) {
			reaching, byDefault = nil, false
		}
	}
}

func otherwiseOfSwitch(in structure.Setting, asked menu, subject string, others []int32) structure.Setting {
	if len(others) == 0 {
		return in
	}
	return otherwise(in, asked, others, []string{isOneOf(subject, others)})
}

func isOneOf(subject string, values []int32) string {
	if len(values) == 1 {
		return subject + " is " + vnasm.Decimal(values[0])
	}
	return subject + " is one of " + joinNumbers(values)
}

// leaves reports whether an arm jumps or returns before it can run on into the next.
func (f *conditionFinder) leaves(arm structure.Arm) bool {
	return slices.ContainsFunc(arm.Body, func(b structure.Block) bool {
		return len(b.Arms) == 0 && (f.graph[b.From].Flow == structure.Jump || f.steps[b.From].kind == returnStep)
	})
}
