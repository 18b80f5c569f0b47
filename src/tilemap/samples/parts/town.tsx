<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="town" tilewidth="16" tileheight="16" spacing="2" margin="1" tilecount="4" columns="2">
 <image source="../art/town #1.png" width="36" height="36"/>
 <tile id="1">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="1" duration="250"/>
   <frame tileid="0" duration="250"/>
  </animation>
 </tile>
 <tile id="2">
  <properties>
   <property name="ge_collide_down" type="bool" value="true"/>
  </properties>
 </tile>
</tileset>
