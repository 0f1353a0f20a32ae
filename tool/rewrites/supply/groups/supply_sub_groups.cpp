// Each sub-group function becomes one of kernels/groups/, which is also told the kernel's width.
#include "analysis/call_graph.h"
#include "edit/functions.h"
#include "edit/names.h"
#include "frontend/types.h"
#include "rewrites/registry.h"
#include "rewrites/supply/groups/collectives.h"
#include "rewrites/supply/groups/gathering.h"
#include "rewrites/supply/groups/sub_groups.h"

namespace clmend {
namespace {

using namespace clang;

/// The families of kernels/groups/sub_group_functions.cl but the folds, after "clmend_Tier_".
const std::map<std::string_view, std::string_view> exchangeFamilies = {
    {"sub_group_all", "all_Widest"},
    {"sub_group_any", "any_Widest"},
    {"sub_group_ballot", "ballot_Widest"},
    {"sub_group_broadcast", "shuffle_Value"},
    {"sub_group_broadcast_first", "first_Value_Widest"},
    {"sub_group_clustered_rotate", "clustered_rotate_Value"},
    {"sub_group_elect", "elect_Widest"},
    {"sub_group_non_uniform_all", "all_Widest"},
    {"sub_group_non_uniform_all_equal", "all_equal_Value_Widest"},
    {"sub_group_non_uniform_any", "any_Widest"},
    {"sub_group_non_uniform_broadcast", "shuffle_Value"},
    {"sub_group_rotate", "shuffle_down_Value"},
    {"sub_group_shuffle", "shuffle_Value"},
    {"sub_group_shuffle_down", "shuffle_down_Value"},
    {"sub_group_shuffle_up", "shuffle_up_Value"},
    {"sub_group_shuffle_xor", "shuffle_xor_Value"},
    {"intel_sub_group_shuffle", "shuffle_Value"},
    {"intel_sub_group_shuffle_down", "shift_down_Value"},
    {"intel_sub_group_shuffle_up", "shift_up_Value"},
    {"intel_sub_group_shuffle_xor", "shuffle_xor_Value"}};

class SubGroupSupplier {
public:
  SubGroupSupplier(Editor& editor, const SubGroups& subGroups)
      : editor_(editor), subGroups_(subGroups), gathered_(gatheredFunctions(editor.tree())) {}

  void supply(const CallExpr* call) {
    call_ = call;
    name_ = call->getDirectCallee()->getNameAsString();
    syntax_ = syntaxOf(editor_, call);
    widthUsers_.push_back(editor_.tree().functionOf(call));
    if (contains(name_, "_block_"))
      supplyBlock();
    else if (name_ == "sub_group_barrier")
      supplyBarrier();
    else if (const auto family = exchangeFamilies.find(name_); family != exchangeFamilies.end())
      redirect(instantiate(family->second, {}), {active(), SubGroups::width, scratch()});
    else if (const std::optional<Fold> fold = Fold::named(name_))
      supplyFold(*fold);
    else if (!isCollective(name_) && findInLibrary("clmend_" + name_))
      redirect("clmend_" + name_, {SubGroups::width});
    else
      refuse("'" + name_ + "' cannot be supplied");
  }

  void provideParameters() {
    ImplicitParameters parameters(editor_);
    subGroups_.provideWidth(parameters, widthUsers_);
    provideScratch(editor_, parameters, scratchUsers_);
    parameters.apply();
  }

private:
  void refuse(const std::string& text) {
    editor_.refuse(syntax_.callee.first, text);
    editor_.blameTarget();
  }

  void redirect(const std::string& function, const std::vector<std::string>& arguments) {
    editor_.replace(syntax_.callee, function);
    appendItem(editor_, syntax_.open, join(arguments, ", "));
  }

  std::string active() const {
    return gathered_.contains(widthUsers_.back()) ? "!" + std::string(waitName) : "1";
  }

  std::string scratch() {
    if (subGroups_.areInWarps())
      return "0";
    scratchUsers_.push_back(widthUsers_.back());
    return scratchName_;
  }

  Placeholders placeholdersOf(QualType type) const {
    const std::array<const char*, 4> bits = {"uchar", "ushort", "uint", "ulong"};
    const auto bytes = editor_.tree().context().getTypeSize(elementOf(type)) / 8;
    const bool takesTurns = subGroups_.slotsForAll() == 0;
    const std::string memory = takesTurns ? "turns" : "memory";
    return {{"Tier", subGroups_.areInWarps() ? "warp" : memory},
            {"Memory", memory},
            {"Turns", takesTurns ? "true" : "false"},
            {"Widest", std::to_string(subGroups_.widest())},
            {"Words", std::to_string((subGroups_.widest() + 31) / 32)},
            {"Value", spellType(type)},
            {"Element", spellType(elementOf(type))},
            {"Lanes", std::to_string(lanesOf(type))},
            {"Bits", bits.at(llvm::Log2_64(bytes))}};
  }

  std::string instantiate(std::string_view family, Placeholders values) {
    const QualType word = editor_.tree().context().UnsignedIntTy;
    // In local memory a ballot is a fold.
    Placeholders ballots = placeholdersOf(word);
    ballots.merge(Fold{"or", {}}.placeholders(word));
    editor_.instantiate("clmend_Tier_ballot_Widest", ballots);
    values.merge(placeholdersOf(call_->getNumArgs() > 0 ? call_->getArg(0)->getType() : word));
    return editor_.instantiate("clmend_Tier_" + std::string(family), values);
  }

  void supplyFold(const Fold& fold) {
    if (contains(name_, "_logical_")) {
      editor_.wrap(syntax_.arguments[0], "(int)(", ") != 0");
      editor_.insertBefore(syntax_.callee, "!!");
    }
    std::vector<std::string> arguments = {fold.result, active(), scratch()};
    if (call_->getNumArgs() == 1)
      arguments.insert(arguments.begin(), SubGroups::width);
    else if (const auto size = call_->getArg(1)->getIntegerConstantExpr(editor_.tree().context());
             !size || !size->isPowerOf2())
      refuse("a cluster's size must be a constant power of two");
    else if (size->ugt(subGroups_.widest())) // Such a call stands in a branch for other devices.
      editor_.replace(syntax_.arguments[1], SubGroups::width);
    redirect(instantiate("fold_Operation_Value_Widest", fold.placeholders(call_->getType())),
             arguments);
  }

  void supplyBarrier() {
    if (syntax_.arguments.size() > 1) {
      const Span scope = syntax_.arguments[1];
      if (const Token& word = editor_.token(withoutParentheses(editor_.tokens(), scope).first);
          !word.is("memory_scope_sub_group", "memory_scope_work_group") &&
          editor_.text(syntax_.arguments[0]) != "CLK_LOCAL_MEM_FENCE")
        refuse("the supplied sub-group barriers order memory only within a work-group");
      editor_.remove({syntax_.arguments[0].end, scope.end});
    }
    if (subGroups_.areInWarps())
      redirect("clmend_warp_barrier", {SubGroups::width});
    else
      editor_.replace(syntax_.callee, "barrier");
  }

  void supplyBlock() {
    const QualType place = call_->getArg(0)->getType();
    if (!place->isPointerType()) {
      refuse("'" + name_ + "' of an image cannot be supplied, as it takes the pixels' raw bytes");
      return;
    }
    const bool reads = call_->getNumArgs() == 1;
    const QualType block = reads ? call_->getType() : call_->getArg(1)->getType();
    redirect(editor_.instantiate(reads ? "clmend_block_read_Space_Block"
                                       : "clmend_block_write_Space_Block",
                                 {{"Space", spellSpace(place->getPointeeType().getAddressSpace())},
                                  {"Block", spellType(block)},
                                  {"Element", spellType(elementOf(block))},
                                  {"Lanes", std::to_string(lanesOf(block))}}),
             {SubGroups::width});
  }

  Editor& editor_;
  const SubGroups& subGroups_;
  llvm::DenseSet<const DeclContext*> gathered_;
  std::string scratchName_ = scratchName(editor_);
  std::vector<const FunctionDecl*> widthUsers_;
  std::vector<const FunctionDecl*> scratchUsers_;
  const CallExpr* call_ = nullptr;
  std::string name_;
  CallSyntax syntax_;
};

void takeOverWidths(Editor& editor, const SubGroups& subGroups) {
  for (const auto& [attribute, width] : subGroups.namedWidths()) {
    editor.noteUse(feature::subGroupWidths, attribute.first);
    editor.remove(attribute);
    if (!llvm::isPowerOf2_32(width) || width > widestSubGroup)
      editor.refuse(attribute.first, "the width of supplied sub-groups is a power of two, up to " +
                                         std::to_string(widestSubGroup));
  }
  for (const FunctionDecl* kernel : kernelsOf(editor.tree()))
    editor.addToPreamble(subGroups.widthOf(kernel).comment(hostName(kernel)));
  for (const auto* call : editor.tree().all<CallExpr>())
    if (const FunctionDecl* callee = call->getDirectCallee();
        callee && isKernel(callee) &&
        llvm::any_of(kernelsOf(editor.tree()), [&](const FunctionDecl* kernel) {
          return subGroups.widthOf(kernel).width != subGroups.widthOf(callee).width &&
                 reachableFrom(editor.tree(), {kernel}).contains(callee->getCanonicalDecl());
        }))
      editor.refuse(editor.spanOf(call).first,
                    "a kernel cannot be called from one whose sub-groups have another width");
}

/// What is ordered for the work-group is ordered for its parts.
void widenScopes(Editor& editor) {
  for (const auto* name : editor.tree().all<DeclRefExpr>())
    if (name->getDecl()->getName() == "memory_scope_sub_group" &&
        !editor.tree().isUsers(name->getDecl()))
      editor.replace(editor.spanOf(name), "memory_scope_work_group");
}

} // namespace

void supplySubGroups(Editor& editor) {
  const std::optional<SubGroups> subGroups = SubGroups::of(editor);
  if (!subGroups) {
    if (editor.supplies(feature::subGroups))
      widenScopes(editor);
    return;
  }
  if (editor.subject().job.disable.contains(rewrite::gatherWorkItems))
    if (const std::optional<Gathering> gathering = Gathering::of(editor, false);
        gathering && gathering->essential)
      editor.refuse(*gathering->essential, "not every work-item may get here, and '" +
                                               std::string(rewrite::gatherWorkItems) +
                                               "' is disabled");
  takeOverWidths(editor, *subGroups);
  if (editor.refusals().empty()) {
    SubGroupSupplier supplier(editor, *subGroups);
    for (const CallExpr* call : subGroups->calls())
      if (editor.tree().functionOf(call))
        supplier.supply(call);
    supplier.provideParameters();
    widenScopes(editor);
  }
  if (!editor.refusals().empty()) {
    editor.discardEdits();
    return;
  }
  editor.warn(subGroups->calls().empty() ? subGroups->namedWidths().begin()->first.first
                                         : editor.spanOf(subGroups->calls()[0]).first,
              std::string("supplied this and all other uses of sub-groups, ") +
                  (subGroups->areInWarps() ? "in PTX" : "through local memory"));
  editor.freezeAll();
  editor.applyUpFront(); // A driver may build them, and take no notice of the width.
}

} // namespace clmend
