#include "edit/relocation.h"

#include "edit/names.h"

namespace clmend {

using namespace clang;

namespace {

std::optional<std::string> constantValueOf(const NamedDecl* declaration) {
  if (const auto* enumerator = dyn_cast<EnumConstantDecl>(declaration))
    return "(" + llvm::toString(enumerator->getInitVal(), 10) + ")";
  const auto* variable = dyn_cast<VarDecl>(declaration);
  Expr::EvalResult result;
  if (variable && variable->getType().isConstQualified() && variable->getType()->isIntegerType() &&
      variable->getInit() && !variable->getInit()->containsErrors() &&
      variable->getInit()->EvaluateAsInt(result, variable->getASTContext()))
    return "((" + variable->getType().getCanonicalType().getUnqualifiedType().getAsString() + ")" +
           llvm::toString(result.Val.getInt(), 10) + ")";
  return std::nullopt;
}

} // namespace

void Relocation::forEach(Editor& editor, const std::vector<const Problem*>& problems,
                         llvm::function_ref<void(Relocation&)> act) {
  if (problems.empty())
    return;
  std::vector<const VarDecl*> meant;
  std::map<size_t, const VarDecl*> variables = variablesByName(editor.tree());
  for (const Problem* problem : problems) {
    // The caret is on the name, or on a keyword in front of it.
    const auto found = variables.lower_bound(problem->at);
    if (found == variables.end() ||
        found->first >= declarationAround(editor.tokens(), problem->at).end ||
        isa<ParmVarDecl>(found->second))
      continue;
    meant.push_back(found->second);
    variables.erase(found);
  }
  forEach(editor, meant, act);
}

void Relocation::forEach(Editor& editor, const std::vector<const VarDecl*>& variables,
                         llvm::function_ref<void(Relocation&)> act) {
  if (variables.empty())
    return;
  Shared shared{NameMaker(editor.tokens()), {}, {}, {}};
  for (const auto* declaration : editor.tree().all<NamedDecl>())
    shared.declarations.emplace(declaration->getNameAsString(), declaration);
  for (const Token& token : editor.tokens())
    ++shared.occurrences[token.text];
  for (const VarDecl* variable : variables) {
    Relocation relocation(editor, shared, variable);
    act(relocation);
  }
}

Relocation::Relocation(Editor& editor, Shared& shared, const VarDecl* variable)
    : editor_(editor), shared_(shared), variable_(variable), name_(editor.tree().nameOf(variable)),
      declaration_(Declaration::of(editor, name_)) {}

const FunctionDecl* Relocation::function() const {
  return dyn_cast_or_null<FunctionDecl>(variable_->getParentFunctionOrMethod());
}

LangAS Relocation::space() const { return variable_->getType().getAddressSpace(); }

bool Relocation::hasInitialiser() const {
  return editor_.token(findAhead(editor_.tokens(), name_, {"=", ",", ";"})).is("=");
}

bool Relocation::splitIfShared() {
  if (declaration_.declarators.size() > 1 &&
      shared_.splitDeclarations.insert(declaration_.whole.first).second)
    declaration_.split(editor_);
  return declaration_.declarators.size() > 1;
}

std::string Relocation::freshName() {
  return shared_.names.make(function()->getNameAsString() + "_" + variable_->getNameAsString());
}

const std::string& Relocation::newName() {
  const std::string name = variable_->getNameAsString();
  if (newName_.empty())
    newName_ = shared_.occurrences[name] == usesInScope(editor_.tokens(), name_).size() + 1 &&
                       !isBuiltinFunction(name)
                   ? name
                   : freshName();
  return newName_;
}

const NamedDecl* Relocation::hiddenDeclaration(size_t word, size_t visibleUpTo) const {
  const NamedDecl* nearest = nullptr;
  if (word == name_ || isMemberName(editor_.tokens(), word))
    return nullptr;
  for (const auto& entry :
       llvm::make_range(shared_.declarations.equal_range(editor_.token(word).text))) {
    const size_t at = editor_.tree().nameOf(entry.second);
    const bool isEnumerator = isa<EnumConstantDecl>(entry.second);
    if (at >= visibleUpTo && at < declaration_.whole.first && !isa<FieldDecl>(entry.second) &&
        (isEnumerator || isa<TagDecl>(entry.second) ||
         llvm::is_contained(usesInScope(editor_.tokens(), at), word)))
      nearest = entry.second;
  }
  return nearest;
}

std::optional<size_t> Relocation::firstDependence(size_t visibleUpTo) const {
  for (size_t word = declaration_.whole.first; word < declaration_.whole.end; ++word)
    if (const NamedDecl* hidden = hiddenDeclaration(word, visibleUpTo);
        hidden && !constantValueOf(hidden))
      return word;
  return std::nullopt;
}

std::optional<std::string> Relocation::spellAs(const std::string& declarator, size_t visibleUpTo) {
  if (const std::optional<size_t> word = firstDependence(visibleUpTo)) {
    editor_.refuse(*word, "'" + variable_->getNameAsString() +
                              "' must move to an outer scope, where '" + editor_.token(*word).text +
                              "' is not visible; declare that at program scope");
    return std::nullopt;
  }
  Tokens tokens = editor_.copy(declaration_.whole);
  for (size_t word = declaration_.whole.first; word < declaration_.whole.end; ++word)
    if (const NamedDecl* hidden = hiddenDeclaration(word, visibleUpTo)) {
      editor_.freeze(editor_.spanOf(hidden));
      tokens[word - declaration_.whole.first].text = constantValueOf(hidden).value_or("");
    }
  tokens[name_ - declaration_.whole.first].text = declarator;
  std::erase_if(tokens, [](const Token& token) { return token.is("static"); });
  return spell(tokens, {0, tokens.size()});
}

std::optional<std::string> Relocation::cut(const std::string& declarator, const std::string& use,
                                           size_t visibleUpTo) {
  std::optional<std::string> text = spellAs(declarator, visibleUpTo);
  if (!text)
    return text;
  editor_.remove(declaration_.whole);
  if (use == editor_.token(name_).text)
    return text;
  editor_.changeMeaningOf(editor_.token(name_).text);
  for (const size_t index : usesOfVariable(editor_, name_))
    editor_.replace(Span::at(index), use);
  return text;
}

} // namespace clmend
