<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="624" columns="24">
 <image source="tiles.png" width="384" height="416"/>
 <tile id="2"><animation><frame tileid="2" duration="160"/><frame tileid="3" duration="160"/><frame tileid="4" duration="160"/><frame tileid="5" duration="160"/></animation></tile>
 <tile id="6"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="6" duration="160"/><frame tileid="7" duration="160"/><frame tileid="8" duration="160"/><frame tileid="9" duration="160"/></animation></tile>
 <tile id="10"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="10" duration="160"/><frame tileid="11" duration="160"/><frame tileid="12" duration="160"/><frame tileid="13" duration="160"/></animation></tile>
 <tile id="14"><animation><frame tileid="14" duration="160"/><frame tileid="15" duration="160"/><frame tileid="16" duration="160"/><frame tileid="17" duration="160"/></animation></tile>
 <tile id="23"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="23" duration="160"/><frame tileid="24" duration="160"/><frame tileid="25" duration="160"/><frame tileid="26" duration="160"/></animation></tile>
 <tile id="27"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="27" duration="160"/><frame tileid="28" duration="160"/><frame tileid="29" duration="160"/><frame tileid="30" duration="160"/></animation></tile>
 <tile id="31"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="31" duration="160"/><frame tileid="32" duration="160"/><frame tileid="33" duration="160"/><frame tileid="34" duration="160"/></animation></tile>
 <tile id="35"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="35" duration="160"/><frame tileid="36" duration="160"/><frame tileid="37" duration="160"/><frame tileid="38" duration="160"/></animation></tile>
 <tile id="49"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="49" duration="160"/><frame tileid="50" duration="160"/><frame tileid="51" duration="160"/><frame tileid="52" duration="160"/></animation></tile>
 <tile id="53"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="53" duration="160"/><frame tileid="54" duration="160"/><frame tileid="55" duration="160"/><frame tileid="56" duration="160"/></animation></tile>
 <tile id="57"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="57" duration="160"/><frame tileid="58" duration="160"/><frame tileid="59" duration="160"/><frame tileid="60" duration="160"/></animation></tile>
 <tile id="61"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="61" duration="160"/><frame tileid="62" duration="160"/><frame tileid="63" duration="160"/><frame tileid="64" duration="160"/></animation></tile>
 <tile id="75"><animation><frame tileid="75" duration="160"/><frame tileid="76" duration="160"/><frame tileid="77" duration="160"/><frame tileid="78" duration="160"/></animation></tile>
 <tile id="79"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="79" duration="160"/><frame tileid="80" duration="160"/><frame tileid="81" duration="160"/><frame tileid="82" duration="160"/></animation></tile>
 <tile id="83"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="83" duration="160"/><frame tileid="84" duration="160"/><frame tileid="85" duration="160"/><frame tileid="86" duration="160"/></animation></tile>
 <tile id="87"><animation><frame tileid="87" duration="160"/><frame tileid="88" duration="160"/><frame tileid="89" duration="160"/><frame tileid="90" duration="160"/></animation></tile>
 <tile id="99"><animation><frame tileid="99" duration="160"/><frame tileid="100" duration="160"/><frame tileid="101" duration="160"/><frame tileid="102" duration="160"/></animation></tile>
 <tile id="103"><animation><frame tileid="103" duration="160"/><frame tileid="104" duration="160"/><frame tileid="105" duration="160"/><frame tileid="106" duration="160"/></animation></tile>
 <tile id="114"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="114" duration="160"/><frame tileid="115" duration="160"/><frame tileid="116" duration="160"/><frame tileid="117" duration="160"/></animation></tile>
 <tile id="118"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="118" duration="160"/><frame tileid="119" duration="160"/><frame tileid="120" duration="160"/><frame tileid="121" duration="160"/></animation></tile>
 <tile id="149"><animation><frame tileid="149" duration="160"/><frame tileid="150" duration="160"/><frame tileid="151" duration="160"/><frame tileid="152" duration="160"/></animation></tile>
 <tile id="155"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="155" duration="160"/><frame tileid="156" duration="160"/><frame tileid="157" duration="160"/><frame tileid="158" duration="160"/></animation></tile>
 <tile id="172"><animation><frame tileid="172" duration="160"/><frame tileid="173" duration="160"/><frame tileid="174" duration="160"/><frame tileid="175" duration="160"/></animation></tile>
 <tile id="182"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="182" duration="160"/><frame tileid="183" duration="160"/><frame tileid="184" duration="160"/><frame tileid="185" duration="160"/></animation></tile>
 <tile id="189"><animation><frame tileid="189" duration="160"/><frame tileid="190" duration="160"/><frame tileid="191" duration="160"/><frame tileid="192" duration="160"/></animation></tile>
 <tile id="193"><animation><frame tileid="193" duration="160"/><frame tileid="194" duration="160"/><frame tileid="195" duration="160"/><frame tileid="196" duration="160"/></animation></tile>
 <tile id="198"><animation><frame tileid="198" duration="160"/><frame tileid="199" duration="160"/><frame tileid="200" duration="160"/><frame tileid="201" duration="160"/></animation></tile>
 <tile id="202"><animation><frame tileid="202" duration="160"/><frame tileid="203" duration="160"/><frame tileid="204" duration="160"/><frame tileid="205" duration="160"/></animation></tile>
 <tile id="207"><animation><frame tileid="207" duration="160"/><frame tileid="208" duration="160"/><frame tileid="209" duration="160"/><frame tileid="210" duration="160"/></animation></tile>
 <tile id="211"><animation><frame tileid="211" duration="160"/><frame tileid="212" duration="160"/><frame tileid="213" duration="160"/><frame tileid="214" duration="160"/></animation></tile>
 <tile id="215"><animation><frame tileid="215" duration="160"/><frame tileid="216" duration="160"/><frame tileid="217" duration="160"/><frame tileid="218" duration="160"/></animation></tile>
 <tile id="222"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="222" duration="160"/><frame tileid="223" duration="160"/><frame tileid="224" duration="160"/><frame tileid="225" duration="160"/></animation></tile>
 <tile id="226"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="226" duration="160"/><frame tileid="227" duration="160"/><frame tileid="228" duration="160"/><frame tileid="229" duration="160"/></animation></tile>
 <tile id="232"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="232" duration="160"/><frame tileid="233" duration="160"/><frame tileid="234" duration="160"/><frame tileid="235" duration="160"/></animation></tile>
 <tile id="236"><animation><frame tileid="236" duration="160"/><frame tileid="237" duration="160"/><frame tileid="238" duration="160"/><frame tileid="239" duration="160"/></animation></tile>
 <tile id="244"><animation><frame tileid="244" duration="160"/><frame tileid="245" duration="160"/><frame tileid="246" duration="160"/><frame tileid="247" duration="160"/></animation></tile>
 <tile id="248"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="248" duration="160"/><frame tileid="249" duration="160"/><frame tileid="250" duration="160"/><frame tileid="251" duration="160"/></animation></tile>
 <tile id="252"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="252" duration="160"/><frame tileid="253" duration="160"/><frame tileid="254" duration="160"/><frame tileid="255" duration="160"/></animation></tile>
 <tile id="256"><animation><frame tileid="256" duration="160"/><frame tileid="257" duration="160"/><frame tileid="258" duration="160"/><frame tileid="259" duration="160"/></animation></tile>
 <tile id="263"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="263" duration="160"/><frame tileid="264" duration="160"/><frame tileid="265" duration="160"/><frame tileid="266" duration="160"/></animation></tile>
 <tile id="267"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="267" duration="160"/><frame tileid="268" duration="160"/><frame tileid="269" duration="160"/><frame tileid="270" duration="160"/></animation></tile>
 <tile id="271"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="271" duration="160"/><frame tileid="272" duration="160"/><frame tileid="273" duration="160"/><frame tileid="274" duration="160"/></animation></tile>
 <tile id="277"><animation><frame tileid="277" duration="160"/><frame tileid="278" duration="160"/><frame tileid="279" duration="160"/><frame tileid="280" duration="160"/></animation></tile>
 <tile id="281"><animation><frame tileid="281" duration="160"/><frame tileid="282" duration="160"/><frame tileid="283" duration="160"/><frame tileid="284" duration="160"/></animation></tile>
 <tile id="285"><animation><frame tileid="285" duration="160"/><frame tileid="286" duration="160"/><frame tileid="287" duration="160"/><frame tileid="288" duration="160"/></animation></tile>
 <tile id="291"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="291" duration="160"/><frame tileid="292" duration="160"/><frame tileid="293" duration="160"/><frame tileid="294" duration="160"/></animation></tile>
 <tile id="295"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="295" duration="160"/><frame tileid="296" duration="160"/><frame tileid="297" duration="160"/><frame tileid="298" duration="160"/></animation></tile>
 <tile id="301"><animation><frame tileid="301" duration="160"/><frame tileid="302" duration="160"/><frame tileid="303" duration="160"/><frame tileid="304" duration="160"/></animation></tile>
 <tile id="305"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="305" duration="160"/><frame tileid="306" duration="160"/><frame tileid="307" duration="160"/><frame tileid="308" duration="160"/></animation></tile>
 <tile id="309"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="309" duration="160"/><frame tileid="310" duration="160"/><frame tileid="311" duration="160"/><frame tileid="312" duration="160"/></animation></tile>
 <tile id="313"><animation><frame tileid="313" duration="160"/><frame tileid="314" duration="160"/><frame tileid="315" duration="160"/><frame tileid="316" duration="160"/></animation></tile>
 <tile id="317"><animation><frame tileid="317" duration="160"/><frame tileid="318" duration="160"/><frame tileid="319" duration="160"/><frame tileid="320" duration="160"/></animation></tile>
 <tile id="321"><animation><frame tileid="321" duration="160"/><frame tileid="322" duration="160"/><frame tileid="323" duration="160"/><frame tileid="324" duration="160"/></animation></tile>
 <tile id="325"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="325" duration="160"/><frame tileid="326" duration="160"/><frame tileid="327" duration="160"/><frame tileid="328" duration="160"/></animation></tile>
 <tile id="329"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="329" duration="160"/><frame tileid="330" duration="160"/><frame tileid="331" duration="160"/><frame tileid="332" duration="160"/></animation></tile>
 <tile id="333"><animation><frame tileid="333" duration="160"/><frame tileid="334" duration="160"/><frame tileid="335" duration="160"/><frame tileid="336" duration="160"/></animation></tile>
 <tile id="337"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="337" duration="160"/><frame tileid="338" duration="160"/><frame tileid="339" duration="160"/><frame tileid="340" duration="160"/></animation></tile>
 <tile id="341"><animation><frame tileid="341" duration="160"/><frame tileid="342" duration="160"/><frame tileid="343" duration="160"/><frame tileid="344" duration="160"/></animation></tile>
 <tile id="345"><animation><frame tileid="345" duration="160"/><frame tileid="346" duration="160"/><frame tileid="347" duration="160"/><frame tileid="348" duration="160"/></animation></tile>
 <tile id="351"><animation><frame tileid="351" duration="160"/><frame tileid="352" duration="160"/><frame tileid="353" duration="160"/><frame tileid="354" duration="160"/></animation></tile>
 <tile id="355"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="355" duration="160"/><frame tileid="356" duration="160"/><frame tileid="357" duration="160"/><frame tileid="358" duration="160"/></animation></tile>
 <tile id="359"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="359" duration="160"/><frame tileid="360" duration="160"/><frame tileid="361" duration="160"/><frame tileid="362" duration="160"/></animation></tile>
 <tile id="363"><animation><frame tileid="363" duration="160"/><frame tileid="364" duration="160"/><frame tileid="365" duration="160"/><frame tileid="366" duration="160"/></animation></tile>
 <tile id="367"><animation><frame tileid="367" duration="160"/><frame tileid="368" duration="160"/><frame tileid="369" duration="160"/><frame tileid="370" duration="160"/></animation></tile>
 <tile id="465"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="466"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="467"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="468"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="469"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="475"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="476"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="485"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="486"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="487"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="488"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="489"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="490"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="494"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="494" duration="160"/><frame tileid="495" duration="160"/><frame tileid="496" duration="160"/><frame tileid="497" duration="160"/></animation></tile>
 <tile id="499"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="500"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="501"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="503"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="504"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="505"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="506"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="508"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="508" duration="160"/><frame tileid="509" duration="160"/><frame tileid="510" duration="160"/><frame tileid="511" duration="160"/></animation></tile>
 <tile id="512"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="512" duration="160"/><frame tileid="513" duration="160"/><frame tileid="514" duration="160"/><frame tileid="515" duration="160"/></animation></tile>
 <tile id="516"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="517"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="519"><animation><frame tileid="519" duration="160"/><frame tileid="520" duration="160"/><frame tileid="521" duration="160"/><frame tileid="522" duration="160"/></animation></tile>
 <tile id="525"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="528"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="529"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="530"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="531"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="534"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="535"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="536"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="537"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="537" duration="160"/><frame tileid="538" duration="160"/><frame tileid="539" duration="160"/><frame tileid="540" duration="160"/></animation></tile>
 <tile id="541"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="542"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="545"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="546"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="547"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="548"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="550"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="551"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="552"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="556"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="557"><animation><frame tileid="557" duration="160"/><frame tileid="558" duration="160"/><frame tileid="559" duration="160"/><frame tileid="560" duration="160"/></animation></tile>
 <tile id="561"><animation><frame tileid="561" duration="160"/><frame tileid="562" duration="160"/><frame tileid="563" duration="160"/><frame tileid="564" duration="160"/></animation></tile>
 <tile id="570"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="575"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="577"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="578"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="582"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="583"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="584"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="585"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="586"><properties><property name="solid" type="bool" value="true"/></properties><animation><frame tileid="586" duration="160"/><frame tileid="587" duration="160"/><frame tileid="588" duration="160"/><frame tileid="589" duration="160"/></animation></tile>
</tileset>
