<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="168" columns="24">
 <image source="tiles.png" width="384" height="112"/>
 <tile id="109"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="110"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="112"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="114"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="115"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="116"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="117"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="158"><animation><frame tileid="158" duration="160"/><frame tileid="159" duration="160"/><frame tileid="160" duration="160"/><frame tileid="161" duration="160"/></animation></tile>
 <tile id="162"><animation><frame tileid="162" duration="160"/><frame tileid="163" duration="160"/><frame tileid="164" duration="160"/><frame tileid="165" duration="160"/></animation></tile>
</tileset>
