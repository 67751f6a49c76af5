<doxygenlayout version="1.0">
  <navindex>
    <tab type="mainpage" visible="yes" title="Overview"/>
    <tab type="modules" visible="yes" title="API reference" intro="The public API, by topic. The manual writes rp for the namespace reprise."/>
    <tab type="classindex" visible="yes" title="Types, A to Z"/>
    <tab type="filelist" visible="yes" title="Headers" intro="The public headers:"/>
    <tab type="pages" visible="yes" title="Manual" intro="The pages of the manual, in reading order:"/>
  </navindex>
  <class>
    <detaileddescription title="Description"/>
    <includes visible="yes"/>
    <inheritancegraph visible="yes"/>
    <memberdecl>
      <nestedclasses visible="yes" title="Types"/>
      <publictypes title="Aliases and enums"/>
      <publicattributes title="Fields"/>
      <publicstaticattributes title="Constants"/>
      <publicmethods title="Functions"/>
      <publicstaticmethods title="Static functions"/>
      <membergroups visible="yes"/>
      <friends title="Operators"/>
    </memberdecl>
    <memberdef>
      <typedefs/>
      <enums/>
      <constructors/>
      <functions/>
      <related/>
      <variables/>
    </memberdef>
  </class>
  <group>
    <detaileddescription title="Description"/>
    <memberdecl>
      <namespaces visible="yes"/>
      <classes visible="yes" title="Types"/>
      <concepts visible="yes"/>
      <typedefs title="Aliases"/>
      <enums title="Enums"/>
      <functions/>
      <variables title="Constants"/>
      <membergroups visible="yes"/>
      <files visible="yes" title="Headers"/>
    </memberdecl>
    <memberdef>
      <typedefs/>
      <enums/>
      <enumvalues/>
      <functions/>
      <variables/>
    </memberdef>
  </group>
</doxygenlayout>
