package simd

// machine writes the instructions of one tier into the present function. Those
// that take a count of lanes promise only that many lanes of their result.
type machine interface {
	integerMachine
	tier() string
	lanes() int
	vectorRegisters() int

	load(from address, lanes int) *register
	store(v *register, to address, lanes int)
	broadcast(from address, lanes int) *register
	broadcastArgument(a argument) *register
	// gather reads table[i] for each int32 i at indices. A call of prepareGathers comes first.
	gather(table *register, indices address) *register
	prepareGathers()
	// member broadcasts a float32 of a struct, at an offset that go_asm.h names.
	member(of *register, offset string) *register
	broadcastFirst(v *register) *register
	constant(bits uint32, lanes int) *register
	// factor loads a number that only addScaled may use.
	factor(from address, lanes int) *register
	// upperHalf moves the upper half of the given lanes into the lower.
	upperHalf(v *register, lanes int) *register

	move(to, from *register, lanes int) *line
	unary(op operation, a *register, lanes int) *register
	// binary sets to, which may be a or a new register.
	binary(op operation, to, a, b *register, lanes int) *line
	addProduct(sum, a, b *register, lanes int)
	addScaled(sum, v, factor *register, lanes int)
	// choose gives then where a and b compare as asked, and else otherwise, for which nil is zero.
	choose(op operation, a, b, then, otherwise *register, lanes int) *register
}

// integerMachine writes the instructions for addresses and the flow of control.
type integerMachine interface {
	integerRegisters() int
	integerName(number int) string
	addressText(a address) string

	integer(value int) *register
	argument(a argument) *register
	setArgument(a argument, value *register)
	loadInt32(from address) *register
	// word reads a pointer or an int of a struct, at an offset that go_asm.h names.
	word(of *register, offset string) *register
	sum(a, b *register) *register
	offset(a *register, by int) *register
	product(a, b *register) *register
	multiple(a *register, times int) *register
	// quotient divides by a power of two.
	quotient(a *register, by int) *register
	advance(a, by *register)
	advanceBy(a *register, by int)
	// jumpIf compares a with b, for which nil is zero.
	jumpIf(a *register, c condition, b *register, label string)
	jump(label string)
	finish()
}

type operation int

const (
	add operation = iota
	subtract
	multiply
	divide
	maximum // a > b ? a : b
	minimum // a < b ? a : b
	and
	or
	subtractIntegers
	squareRoot
	toExponent   // the bits, shifted left by 23
	fromExponent // the bits, shifted right by 23 with their sign
	raiseTag     // the bits, shifted left by 20
	toFloat
	greater
	equal
)

// condition compares signed integers. Both assemblers end a jump's name with it.
type condition string

const (
	isEqual   condition = "EQ"
	isUnequal condition = "NE"
	isLess    condition = "LT"
	isAtMost  condition = "LE"
	isGreater condition = "GT"
)

const floatBytes = 4

// constants holds the bits of those that the present file of assembly reads.
var constants = map[uint32]bool{}
