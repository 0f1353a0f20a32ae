#include "analysis/linear_form.h"

#include "analysis/assignments.h"
#include "analysis/counted_loop.h"
#include "edit/functions.h"

namespace clmend {

using namespace clang;

namespace {

constexpr int mostExpansions = 128;
/// Products of such cannot overflow.
constexpr std::int64_t largestFactor = 1 << 30;

LinearForm formOfTerm(const std::string& key) {
  LinearForm form;
  form.terms[key].factor = 1;
  return form;
}

std::string keyOf(const LinearForm& form) {
  std::string key = "(" + std::to_string(form.constant);
  for (const auto& [name, term] : form.terms)
    key += "+" + std::to_string(term.factor) + "*" + name;
  return key + ")";
}

bool isGroupSize(const LinearForm& form) {
  return form.constant == 0 && form.terms.size() == 1 && form.terms.begin()->second.spansGroups;
}

} // namespace

void LinearForm::add(const LinearForm& other, std::int64_t factor) {
  const auto sum = [&](std::int64_t own, std::int64_t others) {
    return (own + others * (factor % largestFactor)) % largestFactor;
  };
  for (auto [name, term] : other.terms) {
    term.factor = sum(factorOf(name), term.factor);
    terms[name] = term;
    if (term.factor == 0)
      terms.erase(name);
  }
  base = base ? base : other.base;
  constant = sum(constant, other.constant);
  variables.insert(other.variables.begin(), other.variables.end());
  dimensions |= other.dimensions;
  merges |= other.merges;
}

LinearReader::LinearReader(const Tree& tree, const Tokens& tokens) : tree_(tree), tokens_(tokens) {
  for (const auto* value : tree.all<Expr>()) {
    const auto* unary = dyn_cast<UnaryOperator>(value);
    if (const VarDecl* changed = variableChangedBy(value))
      changes_[changed].push_back(value);
    else if (const auto* name = unary && unary->getOpcode() == UO_AddrOf
                                    ? dyn_cast<DeclRefExpr>(unary->getSubExpr())
                                    : nullptr)
      changes_[dyn_cast<VarDecl>(name->getDecl())].push_back(value);
  }
}

LinearForm LinearReader::addressOf(const Expr* object, const Frame& frame) {
  expansionsLeft_ = mostExpansions;
  return readObject(object, frame);
}

LinearForm LinearReader::valueOf(const Expr* number, const Frame& frame) {
  expansionsLeft_ = mostExpansions;
  return read(number, frame);
}

std::int64_t LinearReader::bytesOf(QualType type) const {
  return type->isIncompleteType() ? 1 : tree_.context().getTypeSizeInChars(type).getQuantity();
}

std::optional<std::int64_t> LinearReader::constantOf(const Expr* number) const {
  Expr::EvalResult result;
  if (!number->EvaluateAsInt(result, tree_.context()) || result.Val.getInt() >= largestFactor ||
      result.Val.getInt() <= -largestFactor)
    return std::nullopt;
  return result.Val.getInt().getExtValue();
}

LinearForm LinearReader::readObject(const Expr* object, const Frame& frame) {
  object = object->IgnoreParens();
  const auto readContainer = [&](const Expr* container) {
    return container->getType()->isPointerType() ? read(container, frame)
                                                 : readObject(container, frame);
  };
  const auto* unary = dyn_cast<UnaryOperator>(object);
  LinearForm address;
  if (const auto* name = dyn_cast<DeclRefExpr>(object)) {
    address.base = dyn_cast<VarDecl>(name->getDecl());
  } else if (const auto* element = dyn_cast<ArraySubscriptExpr>(object)) {
    address = readContainer(element->getBase());
    address.add(read(element->getIdx(), frame), bytesOf(element->getType()));
  } else if (const auto* member = dyn_cast<MemberExpr>(object)) {
    address = readContainer(member->getBase());
    address.constant +=
        static_cast<std::int64_t>(tree_.context().getFieldOffset(member->getMemberDecl()) / 8);
  } else if (const auto* lanes = dyn_cast<ExtVectorElementExpr>(object)) {
    address = readContainer(lanes->getBase());
  } else if (unary && unary->getOpcode() == UO_Deref) {
    address = read(unary->getSubExpr(), frame);
  }
  return address;
}

LinearForm LinearReader::read(const Expr* value, const Frame& frame) {
  value = value->IgnoreParenCasts();
  const auto* unary = dyn_cast<UnaryOperator>(value);
  std::optional<LinearForm> form;
  if (const auto constant = constantOf(value))
    form.emplace().constant = *constant;
  else if (value->getType()->isArrayType())
    form = readObject(value, frame);
  else if (unary && unary->getOpcode() == UO_AddrOf)
    form = readObject(unary->getSubExpr(), frame);
  else if (const auto* name = dyn_cast<DeclRefExpr>(value); name && isa<VarDecl>(name->getDecl()))
    form = readVariable(name, frame);
  else if (const auto* binary = dyn_cast<BinaryOperator>(value))
    form = readOperands(binary, frame);
  else if (const auto* call = dyn_cast<CallExpr>(value))
    form = readQuery(call);
  return form ? *std::move(form) : asTerm(value, frame);
}

LinearForm LinearReader::readVariable(const DeclRefExpr* name, const Frame& frame) {
  const auto* variable = cast<VarDecl>(name->getDecl());
  const std::vector<const Expr*> changes = changes_.lookup(variable);
  const auto* parameter = dyn_cast<ParmVarDecl>(variable);
  const std::string key = "@" + std::to_string(tree_.nameOf(variable));
  LinearForm form = formOfTerm(key);
  if (--expansionsLeft_ > 0 && parameter && changes.empty()) {
    if (frame.call && parameter->getFunctionScopeIndex() < frame.call->getNumArgs())
      return read(frame.call->getArg(parameter->getFunctionScopeIndex()), *frame.caller);
    if (parameter->getType()->isPointerType())
      (form = {}).base = parameter;
    return form;
  }

  for (const Stmt* outer = name; outer && expansionsLeft_ > 0; outer = tree_.parentOf(outer)) {
    const std::optional<CountedLoop> loop = CountedLoop::of(outer);
    const auto isInBody = [&](const Expr* use) {
      return tree_.spanOf(loop->loop->getBody()).covers(tree_.spanOf(use));
    };
    if (!loop || loop->counter != variable || !isInBody(name) || llvm::any_of(changes, isInBody))
      continue;
    if (loop->operation != BO_AddAssign || variable->getType()->isPointerType())
      break;
    // The turns of loops that have counters of one name are taken to go together.
    const LinearForm step = loop->step ? read(loop->step, frame) : LinearForm{.constant = 1};
    const std::string turns = variable->getNameAsString() + " turns of " + keyOf(step);
    form = read(loop->start, frame);
    form.terms[turns] = {step.terms.empty() ? step.constant : 1, isGroupSize(step)};
    return form;
  }

  const auto* only = changes.size() == 1 ? dyn_cast<BinaryOperator>(changes[0]) : nullptr;
  const Expr* value = changes.empty() ? variable->getInit() : nullptr;
  if (only && only->getOpcode() == BO_Assign && !parameter && !variable->hasInit() &&
      variable->getType()->isScalarType())
    value = only->getRHS();
  if (value && expansionsLeft_ > 0) {
    LinearForm lasting = read(value, frame);
    if (lasting.variables.empty())
      return lasting;
    form.base = lasting.base;
    form.dimensions = lasting.dimensions;
  }
  form.terms[key].isSteady = false;
  form.variables.insert(variable);
  return form;
}

std::optional<LinearForm> LinearReader::readOperands(const BinaryOperator* binary,
                                                     const Frame& frame) {
  const Expr* left = binary->getLHS();
  const Expr* right = binary->getRHS();
  LinearForm form;
  if (binary->isAdditiveOp()) {
    const QualType type = binary->getType();
    const auto scaleOf = [&](const Expr* operand) {
      return type->isPointerType() && !operand->getType()->isPointerType()
                 ? bytesOf(type->getPointeeType())
                 : 1;
    };
    form.add(read(left, frame), scaleOf(left));
    form.add(read(right, frame), scaleOf(right) * (binary->getOpcode() == BO_Sub ? -1 : 1));
    return form;
  }
  if (const auto bits = binary->getOpcode() == BO_Shl ? constantOf(right) : std::nullopt;
      bits && *bits >= 0 && *bits < 16) {
    form.add(read(left, frame), std::int64_t{1} << *bits);
    return form;
  }
  for (const auto& [one, other] : {std::pair(left, right), std::pair(right, left)})
    if (const auto factor = binary->getOpcode() == BO_Mul ? constantOf(one) : std::nullopt) {
      form.add(read(other, frame), *factor);
      return form;
    }
  return std::nullopt;
}

std::optional<LinearForm> LinearReader::readQuery(const CallExpr* call) const {
  const std::string name = builtinName(tree_, call);
  if (!name.starts_with("get_"))
    return std::nullopt;
  const std::int64_t axis = call->getNumArgs() == 1 ? constantOf(call->getArg(0)).value_or(1) : 0;
  const bool isLocalId = name.ends_with("local_id") || name == "get_local_linear_id";
  const std::string key = isLocalId && axis == 0 ? LinearForm::ownId : name + std::to_string(axis);
  LinearForm form = formOfTerm(key);
  form.terms[key].spansGroups = name == "get_local_size";
  form.merges = name == "get_sub_group_id";
  if (isLocalId || name == "get_global_id")
    form.dimensions = name == "get_local_linear_id" ? 7 : 1U << (axis & 3);
  return form;
}

LinearForm LinearReader::asTerm(const Expr* value, const Frame& frame) {
  const auto* binary = dyn_cast<BinaryOperator>(value);
  const BinaryOperatorKind operation = binary ? binary->getOpcode() : BO_Comma;
  std::string key = binary ? binary->getOpcodeStr().str() : spell(tokens_, tree_.spanOf(value));
  LinearForm form;
  bool spansGroups = false;
  for (const Stmt* child : value->children())
    if (const auto* operand = dyn_cast_or_null<Expr>(child)) {
      const LinearForm part = read(operand, frame);
      key += keyOf(part);
      spansGroups |= operation == BO_Mul && isGroupSize(part);
      form.variables.insert(part.variables.begin(), part.variables.end());
      form.dimensions |= part.dimensions;
    }
  form.terms[key] = {1, spansGroups, form.variables.empty()};
  form.merges = llvm::is_contained({BO_Div, BO_Rem, BO_Shr, BO_And}, operation);
  return form;
}

} // namespace clmend
