#include "inspector/views.hpp"

#include "inspector/widgets.hpp"

#include <fmt/core.h>
#include <imgui_stdlib.h>

namespace reprise::inspector {
namespace {

using detail::Kind;
using detail::TypeInfo;

/// Draws a value, and notes the change that the user makes to it.
class FieldTree {
public:
    FieldTree(ViewContext& context, bool editable) : context_(context), editable_(editable) {}

    std::optional<Change> change;

    void draw(std::string_view name, const TypeInfo& type, const void* value) {
        if (!ImGui::BeginTable("fields", 2, ImGuiTableFlags_Resizable | ImGuiTableFlags_NoBordersInBody)) return;
        ImGui::TableSetupColumn("name", ImGuiTableColumnFlags_WidthStretch, 2);
        ImGui::TableSetupColumn("value", ImGuiTableColumnFlags_WidthStretch, 3);
        ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {4, 1});
        if (type.kind == Kind::structure && !is_one_line(type)) {
            draw_parts(type, value);
        } else {
            draw_line(name, type, value);
        }
        ImGui::PopStyleVar();
        ImGui::EndTable();
    }

private:
    /// Entries of a list that are shown at first, and that "more" adds.
    static constexpr int page = 100;

    static bool has_parts(const TypeInfo& type, const void* value) {
        switch (type.kind) {
        case Kind::structure: return !type.fields.empty() && !is_one_line(type);
        case Kind::optional: return type.choice(value) != 0;
        case Kind::array:
        case Kind::list:
        case Kind::map:
        case Kind::variant: return true;
        default: return false;
        }
    }

    void note(Change::Kind kind, std::size_t index = 0) { change = {path_, kind, {}, index}; }
    void set(std::string json) { change = {path_, Change::Kind::set, std::move(json)}; }

    template <class F>
    void inside(std::size_t step, F draw_part) {
        path_.push_back(step);
        ImGui::PushID(static_cast<int>(step));
        draw_part();
        ImGui::PopID();
        path_.pop_back();
    }

    void draw_part(std::size_t step, std::string_view name, const TypeInfo& type, const void* value) {
        inside(step, [&] { draw_line(name, type, value); });
    }

    static bool begin_line(std::string_view name, bool opens) {
        ImGui::TableNextRow();
        ImGui::TableNextColumn();
        ImGui::AlignTextToFramePadding();
        const ImGuiTreeNodeFlags leaf = ImGuiTreeNodeFlags_Leaf | ImGuiTreeNodeFlags_NoTreePushOnOpen;
        ImGui::PushStyleColor(ImGuiCol_Text, packed(palette::faint));
        const bool open = ImGui::TreeNodeEx("node", ImGuiTreeNodeFlags_SpanAvailWidth | (opens ? 0 : leaf), "%.*s",
                                            static_cast<int>(name.size()), name.data());
        ImGui::PopStyleColor();
        return open && opens;
    }

    void draw_line(std::string_view name, const TypeInfo& type, const void* value, bool removable = false) {
        if (type.kind == Kind::proxy) {
            return type.each(value, [&](const void*, const void* saved) { draw_part(0, name, *type.element, saved); });
        }
        const bool open = begin_line(name, has_parts(type, value));
        if (removable && ImGui::BeginPopupContextItem("entry")) {
            if (ImGui::MenuItem("Remove"))
                change = {{path_.begin(), path_.end() - 1}, Change::Kind::remove, {}, path_.back()};
            ImGui::EndPopup();
        }
        ImGui::TableNextColumn();
        ImGui::SetNextItemWidth(-FLT_MIN);
        if (!editable_ || !draw_editor(type, value)) draw_summary(type, value);
        if (!open) return;
        draw_parts(type, value);
        ImGui::TreePop();
    }

    void draw_summary(const TypeInfo& type, const void* value) {
        const std::string text = context_.summary(type, value);
        if (!is_entity(type) || !detail::as<Entity>(value)) return label(text);
        const Entity entity = detail::as<Entity>(value);
        if (!context_.playback.simulation().world().alive(entity)) return label(text + " (dead)", palette::faint);
        if (link(text)) context_.select(entity);
    }

    void draw_parts(const TypeInfo& type, const void* value) {
        switch (type.kind) {
        case Kind::structure:
            for (std::size_t i = 0; const detail::Field& field : type.fields) {
                draw_part(i++, field.name, *field.type, detail::advanced(value, field.offset));
            }
            return;
        case Kind::optional: return draw_held(*type.element, type.chosen(value));
        case Kind::variant: return draw_held(*type.fields[type.choice(value)].type, type.chosen(value));
        default: return draw_entries(type, value);
        }
    }

    void draw_held(const TypeInfo& type, const void* value) {
        if (type.kind != Kind::structure || is_one_line(type) || is_entity(type))
            return draw_part(0, "value", type, value);
        inside(0, [&] { draw_parts(type, value); });
    }

    void draw_entries(const TypeInfo& type, const void* value) {
        const ImGuiID limit_id = ImGui::GetID("shown");
        const auto limit = static_cast<std::size_t>(ImGui::GetStateStorage()->GetInt(limit_id, page));
        std::size_t count = 0;
        const auto draw_entry = [&](const void* key, const void* entry) {
            if (const std::size_t i = count++; i < limit) {
                const std::string name = key ? context_.summary(*type.key, key) : std::to_string(i);
                inside(i, [&] { draw_line(name, *type.element, entry, editable_ && type.kind != Kind::array); });
            }
        };
        if (type.kind == Kind::array) {
            for (std::size_t i = 0; i < type.length; ++i)
                draw_entry(nullptr, detail::advanced(value, i * type.element->size));
        } else {
            type.each(value, draw_entry);
        }
        if (count <= limit) return;
        ImGui::TableNextRow();
        ImGui::TableSetColumnIndex(1);
        if (link(fmt::format("{} more", count - limit)))
            ImGui::GetStateStorage()->SetInt(limit_id, static_cast<int>(limit * 2));
    }

    /// False if the value has no widget of its own.
    bool draw_editor(const TypeInfo& type, const void* value) {
        switch (type.kind) {
        case Kind::boolean:
            if (bool on = detail::as<bool>(value); ImGui::Checkbox("##value", &on)) set(to_json(on));
            return true;
        case Kind::signed_integer:
        case Kind::unsigned_integer:
        case Kind::real: edit_number(type, value); return true;
        case Kind::enumeration: edit_enum(type, value); return true;
        case Kind::text: edit_text(std::string{type.get_text(value)}, false); return true;
        case Kind::asset: edit_text(context_.asset_names().name_of(detail::as<AssetId>(value)), true); return true;
        case Kind::structure: return edit_struct(type, value);
        case Kind::variant: edit_choice(type, value); return true;
        case Kind::optional:
            if (bool on = type.choice(value) != 0; ImGui::Checkbox("##set", &on))
                note(Change::Kind::choose, on ? 1 : 0);
            ImGui::SameLine();
            return false;
        case Kind::list:
            if (ImGui::Button("+")) note(Change::Kind::append);
            tooltip("Add an entry. To remove one, right-click its number.");
            ImGui::SameLine();
            return false;
        default: return false;
        }
    }

    void edit_number(const TypeInfo& type, const void* value) {
        if (type.kind == Kind::real) {
            double number = type.size == sizeof(float) ? detail::as<float>(value) : detail::as<double>(value);
            const auto speed = static_cast<float>(std::abs(number) > 2 ? 0.5 : 0.01);
            if (ImGui::DragScalar("##value", ImGuiDataType_Double, &number, speed, nullptr, nullptr, "%.6g"))
                set(to_json(number));
            return;
        }
        std::int64_t number = detail::get_integer(type, value);
        const bool is_uint64 = type.kind == Kind::unsigned_integer && type.size == sizeof number;
        if (ImGui::DragScalar("##value", is_uint64 ? ImGuiDataType_U64 : ImGuiDataType_S64, &number, 0.2f)) {
            set(is_uint64 ? std::to_string(static_cast<std::uint64_t>(number)) : std::to_string(number));
        }
    }

    void edit_enum(const TypeInfo& type, const void* value) {
        if (type.enumerators.empty()) return edit_number(*type.element, value);
        if (!ImGui::BeginCombo("##value", context_.summary(type, value).c_str())) return;
        for (const detail::Enumerator& one : type.enumerators) {
            const std::string name{one.name};
            if (ImGui::Selectable(name.c_str(), one.value == detail::get_integer(type, value))) set(to_json(name));
        }
        ImGui::EndCombo();
    }

    void edit_choice(const TypeInfo& type, const void* value) {
        if (!ImGui::BeginCombo("##value", std::string{type.fields[type.choice(value)].name}.c_str())) return;
        for (std::size_t i = 0; i < type.fields.size(); ++i) {
            const bool chosen = i == type.choice(value);
            if (ImGui::Selectable(std::string{type.fields[i].name}.c_str(), chosen) && !chosen)
                note(Change::Kind::choose, i);
        }
        ImGui::EndCombo();
    }

    void edit_text(std::string text, bool empty_is_null) {
        if (!ImGui::InputText("##value", &text, ImGuiInputTextFlags_EnterReturnsTrue)) return;
        set(text.empty() && empty_is_null ? "null" : to_json(text));
    }

    bool edit_struct(const TypeInfo& type, const void* value) {
        if (&type == &detail::type_of<Color>()) {
            ImColor color{packed(detail::as<Color>(value))};
            if (ImGui::ColorEdit4("##value", &color.Value.x,
                                  ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_AlphaBar)) {
                const auto byte = [](float part) { return std::lround(std::clamp(part, 0.f, 1.f) * 255); };
                const ImVec4& parts = color.Value;
                set(fmt::format("[{},{},{},{}]", byte(parts.x), byte(parts.y), byte(parts.z), byte(parts.w)));
            }
        } else if (is_coordinates(type)) {
            constexpr float gap = 3;
            const float width = (ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(type.fields.size()) - gap;
            for (std::size_t i = 0; i < type.fields.size(); ++i) {
                if (i > 0) ImGui::SameLine(0, gap);
                ImGui::SetNextItemWidth(width);
                inside(i, [&] { edit_number(*type.fields[i].type, detail::advanced(value, type.fields[i].offset)); });
            }
        }
        return is_one_line(type);
    }

    ViewContext& context_;
    bool editable_;
    std::vector<std::size_t> path_;
};

} // namespace

bool is_one_line(const TypeInfo& type) { return is_coordinates(type) || &type == &detail::type_of<Color>(); }

void show_fields(ViewContext& context, std::string_view name, const TypeInfo& type, const void* value) {
    FieldTree{context, false}.draw(name, type, value);
}

void edit_fields(ViewContext& context, const EditTarget& target) {
    if (!context.playback.editable()) return show_fields(context, "value", target.type, target.value);
    Edits& edits = context.playback.edits();
    FieldTree tree{context, true};
    const detail::AnyValue edited = edits.preview(target);
    tree.draw("value", target.type, edited ? edited.get() : target.value);
    if (!tree.change) return;
    try {
        edits.change(target, *tree.change);
        context.edit_error.clear();
    } catch (const std::exception& error) {
        context.edit_error = error.what();
    }
}

} // namespace reprise::inspector
