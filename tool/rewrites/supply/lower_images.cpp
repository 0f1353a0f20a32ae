// Puts images and samplers on buffers. The macros that this writes are in kernels/images/forms.cl.
#include "edit/functions.h"
#include "edit/names.h"
#include "frontend/image_types.h"
#include "frontend/types.h"
#include "rewrites/implicit_parameters.h"
#include "rewrites/registry.h"

namespace clmend {
namespace {

using namespace clang;
using Role = Manifest::Argument::Role;
using Hidden = Manifest::HiddenArgument;

/// The number of arguments of each image function, sampler included, when no mipmap level is given.
size_t plainArity(std::string_view builtin, bool hasSampler) {
  if (builtin.starts_with("read_image"))
    return hasSampler ? 3 : 2;
  if (builtin.starts_with("write_image"))
    return 3;
  return builtin.starts_with("get_image_") && !builtin.starts_with("get_image_num_") ? 1 : 0;
}

/// The number of a shape's axes that are addressed and filtered.
std::string axesOf(const std::string& shape) { return shape.substr(0, 1); }

/// The library's function that does a builtin's work on an emulated image.
std::string emulationOf(StringRef builtin, const std::string& shape) {
  static const std::map<StringRef, std::string> colours = {
      {"f", "floats"}, {"i", "ints"}, {"ui", "uints"}, {"h", "halves"}};
  if (builtin.consume_front("read_image"))
    return "clmend_read_" + (shape.ends_with("depth") ? "depth" : colours.at(builtin));
  if (builtin.consume_front("write_image"))
    return "clmend_write_" + colours.at(builtin);
  if (builtin == "get_image_dim")
    return shape == "3d" ? "clmend_image_volume" : "clmend_image_area";
  if (builtin == "get_image_array_size")
    return shape == "1d_array" ? "clmend_image_rows" : "clmend_image_slices";
  return "clmend_" + builtin.drop_front(StringRef("get_").size()).str();
}

class ImageLowering {
public:
  explicit ImageLowering(Editor& editor) : editor_(editor), tree_(editor.tree()) {}

  void run() {
    if (!chooseShapes())
      return;
    editor_.applyUpFront();
    for (const auto* call : tree_.all<CallExpr>())
      lowerCall(call);
    for (const auto* function : tree_.all<FunctionDecl>())
      lowerSignature(function);
    lowerSamplerVariables();
    for (const auto* alias : tree_.all<TypedefNameDecl>())
      if (!formOf(alias->getUnderlyingType()).empty()) {
        const Span declaration = declarationAround(editor_.tokens(), tree_.nameOf(alias));
        editor_.freeze(declaration);
        editor_.remove(declaration);
      }
  }

private:
  /// Ahead of time only the shapes that the target lacks are lowered. The runtime can give the
  /// driver any shape back, so it gets them all.
  bool chooseShapes() {
    ShapeSet used;
    bool hasSamplers = false;
    for (const auto* variable : tree_.all<VarDecl>()) {
      if (const std::optional<ImageKind> kind = imageKindOf(variable->getType())) {
        used.set(indexOf(kind->shape));
        if (llvm::any_of(featuresOf(*kind),
                         [&](std::string_view feature) { return editor_.supplies(feature); }))
          lowered_.set(indexOf(kind->shape));
      } else if (variable->getType()->isImageType()) {
        multisampled_ = variable;
      } else if (variable->getType()->isSamplerT()) {
        samplerNames_.insert(variable->getNameAsString());
        hasSamplers = true;
      } else if (variable->hasGlobalStorage() &&
                 variable->getType().getAddressSpace() == LangAS::opencl_global &&
                 !variable->getType().isConstant(tree_.context())) {
        hasState_ = true;
      }
    }
    const bool lacksAll = editor_.isForced() || !editor_.target().hasImages();
    if (multisampled_ && (lowered_.any() || lacksAll))
      editor_.refuse(tree_.nameOf(multisampled_),
                     "multisampled images (cl_khr_gl_msaa_sharing) cannot be emulated");
    if (lowered_.none() && !(hasSamplers && lacksAll))
      return false;
    if (editor_.subject().job.driver)
      lowered_ = used;
    editor_.manifest().hasState = hasState_;
    editor_.manifest().keepsDriverImages = lowered_ != used;
    setDefaultForms(lowered_ != used);
    return true;
  }

  /// The form of each image and sampler, where the runtime does not choose another.
  void setDefaultForms(bool keepsDriverImages) {
    const auto emulate = [&](const std::string& form) {
      editor_.addToPreamble("#ifndef CLMEND_NATIVE_" + form + "\n#define CLMEND_NATIVE_" + form +
                            " 0\n#endif");
    };
    if (keepsDriverImages)
      editor_.addToPreamble("#define CLMEND_NATIVE_samplers 1");
    else
      emulate("samplers");
    for (const auto [index, shape] : llvm::enumerate(shapeNames))
      if (lowered_[index])
        emulate(std::string(shape));
    if (lowered_[indexOf(Shape::Volume)])
      editor_.addToPreamble("#if CLMEND_NATIVE_3d && defined(cl_khr_3d_image_writes)\n"
                            "#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable\n#endif");
    editor_.require("CLMEND_FLAGS_OF"); // It brings the CLK_ flags, which the user's code names.
  }

  /// The shape's name, "sampler", or "" for a type that stays.
  std::string formOf(QualType type) const {
    const std::optional<ImageKind> kind = imageKindOf(type);
    return kind && lowered_[indexOf(kind->shape)] ? nameOf(kind->shape)
           : type->isSamplerT()                   ? "sampler"
                                                  : "";
  }

  void lowerSignature(const FunctionDecl* function) {
    const size_t open = parametersOpen(editor_, function);
    const std::vector<Span> items = itemsIn(editor_.tokens(), open);
    const bool isCalled = calledKernels_.contains(function->getCanonicalDecl());
    std::vector<Manifest::Argument> lowered;
    std::vector<Hidden> hiddenArguments;
    std::string hidden;
    std::string bindings;
    for (const auto [index, parameter] : llvm::enumerate(function->parameters())) {
      if (formOf(parameter->getType()).empty() || index >= items.size())
        continue;
      const Manifest::Argument argument =
          lowerParameter(parameter, items[index], isKernel(function));
      const std::string what = argument.role == Role::Image ? "IMAGE" : "SAMPLER";
      hidden.append(" CLMEND_HIDDEN_")
          .append(what)
          .append("(")
          .append(argument.role == Role::Image ? nameOf(argument.kind.shape) + ", " : "")
          .append(argument.name)
          .append(")");
      bindings.append(" CLMEND_UNPACK_")
          .append(what)
          .append("(")
          .append(isCalled ? "-1" : std::to_string(index))
          .append(", ")
          .append(argument.name)
          .append(");");
      lowered.push_back(argument);
      if (argument.role == Role::Image)
        hiddenArguments.push_back({Hidden::Kind::ImageLayout, argument.index, false});
      hiddenArguments.push_back(
          {argument.role == Role::Image ? Hidden::Kind::ImagePixels : Hidden::Kind::SamplerWord,
           argument.index, true});
    }
    if (lowered.empty() || !isKernel(function))
      return;
    Manifest::Kernel* entry = parameters_.hide(function, hidden, hiddenArguments);
    if (!entry)
      return;
    editor_.insertAfter(Span::at(editor_.spanOf(function->getBody()).first), bindings);
    entry->lowered = std::move(lowered);
  }

  Manifest::Argument lowerParameter(const ParmVarDecl* parameter, Span item, bool isKernels) {
    const unsigned index = parameter->getFunctionScopeIndex();
    Manifest::Argument argument{
        index, parameter->getNameAsString(), "sampler_t", Role::Sampler, {}};
    const std::string prefix = isKernels ? "CLMEND_KERNEL_" : "CLMEND_HELPER_";
    std::string opening = prefix + "SAMPLER(";
    if (const std::optional<ImageKind> kind = imageKindOf(parameter->getType())) {
      const std::string shape = nameOf(kind->shape);
      argument = {index, argument.name, "image" + shape + "_t", Role::Image, *kind};
      opening = prefix + "IMAGE(" + shape + ", CLMEND_ACCESS_" +
                llvm::StringRef(nameOf(kind->access)).upper() + ", ";
      editor_.manifest().imageKinds.insert(*kind);
      if (isKernels)
        editor_.warn(tree_.nameOf(parameter),
                     "image '" + argument.name + "' is kept in a buffer, as " + reasonFor(*kind));
    }
    if (const auto* alias = parameter->getType()->getAs<TypedefType>())
      argument.typeName = alias->getDecl()->getNameAsString();

    if (argument.name.empty()) {
      argument.name = "clmend_unnamed" + std::to_string(index);
      editor_.replace(item, opening + argument.name + ")");
      return argument;
    }
    const size_t name = tree_.nameOf(parameter);
    editor_.replace({item.first, name}, opening);
    editor_.remove({name + 1, item.end});
    editor_.insertAfter(Span::at(name), ")");
    return argument;
  }

  std::string reasonFor(ImageKind kind) const {
    if (editor_.isForced() || editor_.subject().job.enable.contains(rewrite::lowerImages))
      return "--enable asked";
    return editor_.target().supports(kind)
               ? "others in this program must be"
               : "the target has no " + nameOf(kind.access) + " image" + nameOf(kind.shape) + "_t";
  }

  /// A constant sampler becomes an enumerator, which is a true constant in any scope and dialect.
  void lowerSamplerVariables() {
    std::map<Span, std::vector<const VarDecl*>> declarations;
    for (const auto* variable : tree_.all<VarDecl>())
      if (variable->getType()->isSamplerT() && !isa<ParmVarDecl>(variable))
        declarations[declarationAround(editor_.tokens(), tree_.nameOf(variable))].push_back(
            variable);

    for (const auto& [declaration, variables] : declarations) {
      std::string twins;
      size_t aliases = 0;
      for (const VarDecl* variable : variables) {
        const size_t name = tree_.nameOf(variable);
        if (!variable->hasInit()) {
          editor_.refuse(name, "a sampler that is declared without a value cannot be emulated");
          return;
        }
        const Span value =
            withoutParentheses(editor_.tokens(), {findAhead(editor_.tokens(), name, {"="}) + 1,
                                                  itemAround(editor_.tokens(), name).end});
        const bool isAlias = value.size() == 1 && samplerNames_.contains(editor_.text(value));
        aliases += isAlias && variable->isLocalVarDecl();
        twins += " CLMEND_DECLARE_DRIVERS(" + variable->getNameAsString() + ", " +
                 (isAlias ? "CLMEND_DRIVERS(" + editor_.text(value) + ")"
                          : variable->getNameAsString()) +
                 ")";
      }
      editor_.replace({declaration.first, tree_.nameOf(variables[0])},
                      aliases > 0 ? "const uint " : "enum { ");
      if (aliases == 0)
        editor_.insertAfter(Span::at(declaration.last() - 1), " }");
      editor_.insertAfter(Span::at(declaration.last()), twins);
    }
  }

  /// Respells an image or a sampler so that pasting clmend_native_ in front gives the driver's.
  Span makePastable(Span written, const Expr* value) {
    const Span span = withoutParentheses(editor_.tokens(), written);
    editor_.remove({written.first, span.first});
    editor_.remove({span.end, written.end});
    const bool isSampler = !value->getType()->isImageType();
    const auto* choice = dyn_cast<ConditionalOperator>(value->IgnoreParenImpCasts());
    if (choice && editor_.spanOf(choice) == span && !choice->getType()->isIntegerType()) {
      const size_t question = tree_.indexOf(choice->getQuestionLoc());
      const size_t colon = tree_.indexOf(choice->getColonLoc());
      if (choice->getCond()->HasSideEffects(tree_.context(), false))
        editor_.refuse(question,
                       "a condition that chooses an image or a sampler must have no side effects");
      editor_.wrap(span, isSampler ? "clmend_choose_sampler(" : "clmend_choose_image(", ")");
      editor_.replace(Span::at(question), ",");
      editor_.replace(Span::at(colon), ",");
      makePastable({question + 1, colon}, choice->getTrueExpr());
      makePastable({colon + 1, span.end}, choice->getFalseExpr());
    } else if (isSampler && (span.size() > 1 || !samplerNames_.contains(editor_.text(span)))) {
      editor_.wrap(span, "clmend_flags(", ")");
    } else if (span.size() > 1) {
      editor_.refuse(span.first, "an emulated image must be passed by name, or chosen with '?:'");
    }
    return span;
  }

  void lowerCall(const CallExpr* call) {
    const FunctionDecl* callee = call->getDirectCallee();
    if (!callee || llvm::all_of(call->arguments(), [&](const Expr* value) {
          return formOf(value->getType()).empty();
        }))
      return;
    const CallSyntax syntax = syntaxOf(editor_, call);
    const std::string builtin = builtinName(tree_, call);
    const std::string shape = formOf(call->getArg(0)->getType());
    if (!builtin.empty() && !shape.empty()) {
      lowerBuiltin(call, syntax, builtin, shape);
      return;
    }
    std::string hidden;
    for (const auto [written, value] : llvm::zip(syntax.arguments, call->arguments())) {
      const std::string form = formOf(value->getType());
      if (form.empty())
        continue;
      const std::string stem = form == "sampler" ? "CLMEND_SAMPLER_TO_" : "CLMEND_IMAGE_TO_";
      const std::string opening = form == "sampler" ? "(" : "(" + form + ", ";
      const std::string macro = !builtin.empty()
                                    ? "CLMEND_DRIVERS("
                                    : stem + (isKernel(callee) ? "KERNEL" : "HELPER") + opening;
      editor_.insertBefore(written, macro);
      const Span span = makePastable(written, value);
      editor_.insertAfter(written, ")");
      if (isKernel(callee))
        hidden += " " + stem + "HIDDEN" + opening + plainName(span) + ")";
    }
    if (!isKernel(callee))
      return;
    calledKernels_.insert(callee->getCanonicalDecl());
    parameters_.passHidden(call, hidden, "emulated images");
  }

  /// An argument of a kernel is spelled a second time, among the hidden ones.
  std::string plainName(Span span) {
    editor_.freeze(span);
    if (findAhead(editor_.tokens(), span.first, {"?", ","}) < span.end)
      editor_.refuse(span.first,
                     "an image or a sampler that is chosen with '?:' cannot be passed to a kernel");
    return editor_.text(span);
  }

  void lowerBuiltin(const CallExpr* call, const CallSyntax& syntax, const std::string& builtin,
                    const std::string& shape) {
    const bool hasSampler = call->getNumArgs() > 1 && call->getArg(1)->getType()->isSamplerT();
    if (call->getNumArgs() != plainArity(builtin, hasSampler)) {
      editor_.refuse(syntax.callee.first,
                     plainArity(builtin, hasSampler) > 0 || contains(builtin, "mip")
                         ? "mipmaps (cl_khr_mipmap_image) cannot be emulated"
                         : "'" + builtin + "' cannot be emulated");
      return;
    }
    const bool isRead = builtin.starts_with("read_");
    const bool isWrite = builtin.starts_with("write_");
    editor_.replace(syntax.callee, hasSampler ? "CLMEND_SAMPLE"
                                   : isRead   ? "CLMEND_GET"
                                   : isWrite  ? "CLMEND_PUT"
                                              : "CLMEND_ASK");
    editor_.insertAfter(Span::at(syntax.open), builtin + ", " + emulationOf(builtin, shape) + ", " +
                                                   shape + ", " +
                                                   (isRead ? axesOf(shape) + ", " : ""));
    if (isRead && call->getType()->hasFloatingRepresentation())
      editor_.require("clmend_filter_on_" + axesOf(shape));
    const Expr* coordinates = isRead || isWrite ? call->getArg(hasSampler ? 2 : 1) : nullptr;
    for (const auto [written, value] : llvm::zip(syntax.arguments, call->arguments()))
      if (!formOf(value->getType()).empty())
        makePastable(written, value);
      else if (const std::string type = spellType(value->getType());
               value == coordinates && type != spellType(value->IgnoreImpCasts()->getType()))
        editor_.wrap(written, "(" + type + ")(", ")"); // The library goes by their type.
      else if (findAhead(editor_.tokens(), written.first, {"{", ","}) < written.end)
        editor_.wrap(written, "(", ")"); // A macro would split `(int2){x, y}` at its comma.
  }

  Editor& editor_;
  const Tree& tree_;
  ImplicitParameters parameters_{editor_};
  ShapeSet lowered_;
  NameSet samplerNames_;
  const VarDecl* multisampled_ = nullptr;
  bool hasState_ = false;
  llvm::DenseSet<const FunctionDecl*> calledKernels_;
};

} // namespace

void lowerImages(Editor& editor) { ImageLowering(editor).run(); }

} // namespace clmend
